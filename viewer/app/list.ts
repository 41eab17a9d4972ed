import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import { until } from 'lit/directives/until.js';
import { openIfKnown, loadReplay } from '../../engine/replay/load.ts';
import { ending, gameTitle, turnsPlayed } from '../../engine/replay/summary.ts';
import type { Drawing } from '../../formats/drawn/model.ts';
import { messageOf } from '../../formats/errors.ts';
import { plural } from '../../formats/text.ts';
import { recall, remember } from '../player/browser.ts';
import { PLAYER_COLORS } from '../render/theme.ts';
import { loadScene } from '../scenes/registry.ts';
import { addressOf, bytesOf } from './address.ts';
import { namesWith, type ServedFile } from './routes.ts';

/** Each row reads its replay, so a folder of thousands is shown bit by bit. */
const ROWS_AT_ONCE = 50;

const PLACE_KEY = 'list';

/** Kept while the user looks at a replay. */
interface ListPlace {
  filter: string;
  shown: number;
  top: number;
}

async function summary(name: string, isLive: boolean): Promise<TemplateResult> {
  try {
    const replay = await openIfKnown(await loadReplay(await bytesOf(name, { withImages: false })));
    const { players, drawing } = replay.header;
    // A drawn replay's scene would decode its images.
    const colors = drawing
      ? (drawing as Drawing).colors
      : 'game' in replay
        ? (await loadScene(replay)).colors
        : PLAYER_COLORS;
    const { headline, reason } = isLive ? { headline: 'Live', reason: 'It is being played' } : ending(replay);
    return html`<span class="players">
        ${players.map((player, index) => html`<span .style=${`--team: ${colors[index]}`}>${player.name}</span>`)}
      </span>
      <span><b>${headline}</b><small>${reason}</small></span>
      <span>${gameTitle(replay)}<small>${isLive ? '' : plural(turnsPlayed(replay), 'turn')}</small></span>`;
  } catch (error) {
    return html`<span class="problem">${messageOf(error)}</span>`;
  }
}

/** The server's replays with their results. */
export class ReplayList extends LitElement {
  static override properties = {
    names: {},
    files: {},
    shown: { state: true },
    filter: { state: true },
    ticked: { state: true },
  };

  names: string[] = [];
  files: Record<string, ServedFile> = {};
  private readonly place = JSON.parse(recall('sessionStorage', PLACE_KEY) ?? '{}') as Partial<ListPlace>;
  private shown = this.place.shown ?? ROWS_AT_ONCE;
  private filter = this.place.filter ?? '';
  /** By name and version. */
  private readonly summaries = new Map<string, Promise<TemplateResult>>();
  /** The first of two to compare. */
  private ticked: string | undefined;

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.parentElement!.onscroll = () => this.keepPlace();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    document.querySelector('main')!.onscroll = null;
  }

  /** The rows have their heights once their replays are read. */
  protected override async firstUpdated(): Promise<void> {
    await Promise.all(this.summaries.values());
    if (this.place.top) requestAnimationFrame(() => this.parentElement?.scrollTo(0, this.place.top!));
  }

  protected override updated(changed: PropertyValues): void {
    if (changed.get('filter') !== undefined || changed.get('shown') !== undefined) this.keepPlace();
  }

  private keepPlace(): void {
    const place: ListPlace = { filter: this.filter, shown: this.shown, top: this.parentElement!.scrollTop };
    remember('sessionStorage', PLACE_KEY, JSON.stringify(place));
  }

  protected override render(): TemplateResult {
    if (this.names.length === 0) {
      return html`<p class="hint">
        There are no replays here yet. Make one with <code>botreel play</code>, or drop a file on this page.
      </p>`;
    }
    const names = namesWith(this.names, this.filter);
    const more = html`<button class="button" @click=${() => (this.shown += ROWS_AT_ONCE)}>Show more</button>`;
    const version = names
      .slice(0, this.shown)
      .map((name) => this.files[name]?.version)
      .join();
    return html`<botreel-habits
        .filter=${this.filter}
        .count=${this.shown}
        .version=${version}
      ></botreel-habits>
      <div class="search">
        <span
          >${plural(names.length, 'replay')}${this.names.length > 1 ? '. Tick two to compare them.' : ''}</span
        >
        <input
          type="search"
          aria-label="Filter by file name"
          placeholder="Filter by file name"
          .value=${this.filter}
          @input=${({ target }: Event) => (this.filter = (target as HTMLInputElement).value)}
        />
      </div>
      <ul>
        ${repeat(
          names.slice(0, this.shown),
          (name) => name,
          (name) => this.row(name),
        )}
      </ul>
      ${names.length > this.shown ? more : nothing}`;
  }

  private row(name: string): TemplateResult {
    const tick = (): void => {
      if (this.ticked === undefined || this.ticked === name) this.ticked = this.ticked ? undefined : name;
      else location.assign(addressOf(this.ticked, name));
    };
    const { version = '', isLive = false } = this.files[name] ?? {};
    const key = `${name} ${version}`;
    if (!this.summaries.has(key)) this.summaries.set(key, summary(name, isLive));
    return html`<li>
      <input
        type="checkbox"
        aria-label="Compare ${name}"
        .checked=${live(this.ticked === name)}
        @change=${tick}
      />
      <a href=${addressOf(name)}><span class="file">${name}</span>${until(this.summaries.get(key))}</a>
    </li>`;
  }
}
