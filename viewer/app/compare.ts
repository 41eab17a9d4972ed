import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { gameOf } from '../../engine/games/registry.ts';
import { disqualifications } from '../../engine/match/disqualification.ts';
import { diffReplays, type Parting } from '../../engine/replay/diff.ts';
import { handleKey } from '../player/actions.ts';
import { controlStyles } from '../player/control-styles.ts';
import { controls } from '../player/controls.ts';
import type { BotreelPlayer } from '../player/define.ts';
import { watchAddress } from '../player/links.ts';
import { readPlace, writePlace } from '../player/place.ts';
import { moveScrubber, type Session } from '../player/session.ts';
import type { TransportListener } from '../player/transport.ts';
import { resultLine } from '../player/standings.ts';
import type { Theme } from '../render/theme.ts';
import { addressKeeper } from './address.ts';
import { compareStyles } from './compare-styles.ts';
import { differenceMarks, openingOf, partingBar } from './differences.ts';
import { addressOf, bytesOf, nameOf, type Reel } from './reel.ts';

/** Two replays side by side. They share a transport, and the longer one's controls. */
export class Compare extends LitElement implements TransportListener {
  static override styles = [controlStyles, compareStyles];
  static override properties = { reels: {}, theme: {}, version: {} };

  reels: Reel[] = [];
  theme: Theme = 'dark';
  version = 0;
  private pair: { leader: Session; parting: Parting | null; opening: number } | undefined;
  private connection: AbortController | undefined;
  private readonly keepAddress = addressKeeper(() => (this.isConnected ? this.pair?.leader : undefined));

  /** It shows only the controls. */
  readonly range = { start: Infinity, end: -Infinity };
  readonly isVisible = false;

  transportChanged(): void {
    this.keepAddress();
    this.requestUpdate();
  }

  private get players(): BotreelPlayer[] {
    return [...this.renderRoot.querySelectorAll('botreel-player')];
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // The page's links cannot see the players in here.
    watchAddress(
      () => {
        const place = readPlace(location.hash);
        if (place) this.pair?.leader.visit(place);
      },
      (this.connection = new AbortController()).signal,
    );
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.connection?.abort();
  }

  protected override render(): TemplateResult {
    const { pair } = this;
    // Before the focused player gets the key, which would move it alone.
    const keys = {
      capture: true,
      handleEvent: (event: KeyboardEvent) => pair && this.handleKey(pair.leader, event),
    };
    return html`<div class="compare" @keydown=${keys}>
      ${pair ? partingBar(pair.leader, pair.parting, pair.opening) : nothing}
      <div class="halves">${this.reels.map((reel, side) => this.half(reel, side))}</div>
      ${pair ? html`<div class="controls">${controls(pair.leader)}</div>` : nothing}
    </div>`;
  }

  protected override firstUpdated(): void {
    for (const player of this.players) {
      player.addController({
        hostUpdated: () => player.session === this.pair?.leader && this.requestUpdate(),
      });
    }
    this.players[0]!.focus();
  }

  protected override updated(changed: PropertyValues<this>): void {
    if (changed.has('version')) void this.load();
    if (this.pair) moveScrubber(this.renderRoot, this.pair.leader.transport);
  }

  private handleKey(leader: Session, event: KeyboardEvent): void {
    const hadMenu = leader.ui.menu !== undefined;
    // Esc closes the end cards of both.
    const covered = this.players.flatMap(({ session }) => (session?.showsEnding ? session : []));
    if (event.key === 'Escape' && !hadMenu && covered.length > 0) {
      for (const { ui } of covered) ui.dismissEnding(true);
      return event.stopPropagation();
    }
    handleKey(leader, event);
    if (hadMenu && !leader.ui.menu) leader.element.focus();
  }

  private half(reel: Reel, side: number): TemplateResult {
    const recording = this.pair && this.players[side]!.session?.recording;
    const failure = recording && disqualifications(recording).find(Boolean);
    const place = this.pair ? writePlace(this.pair.leader.place) : '';
    const select = ({ detail }: CustomEvent<{ id: number | null }>): void => {
      for (const player of this.players) player.session?.select(detail.id);
      this.keepAddress();
    };
    return html`<div class="half">
      <div class="file">
        <b>${nameOf(reel)}</b>
        <span class=${failure ? 'failed' : ''} title=${failure?.detail ?? nothing}
          >${recording && resultLine(recording)}${failure && `. ${failure.detail.split(/(?<=\.) Its stderr|\n/)[0]}`}</span
        >
        ${typeof reel === 'string' ? html`<a href=${addressOf(reel) + place} aria-label="Debug ${reel}">Debug</a>` : nothing}
      </div>
      <botreel-player
        no-controls
        aria-label=${nameOf(reel)}
        theme=${this.theme}
        @unitselect=${select}
      ></botreel-player>
    </div>`;
  }

  private async load(): Promise<void> {
    const { players, version } = this;
    const isLatest = (): boolean => version === this.version;
    this.pair?.leader.transport.pause();
    // Each player's marks look at the other's match, which is about to be replaced.
    for (const { session } of players) session?.overlays.clear();
    await Promise.all(
      players.map((player, index) =>
        bytesOf(this.reels[index]!).then(
          (bytes) => (isLatest() ? player.load(bytes, { keepPlace: true }) : undefined),
          (error: unknown) => isLatest() && player.fail(error),
        ),
      ),
    );
    const [a, b] = players.map(({ session }) => session);
    const place = this.pair?.leader.place ?? readPlace(location.hash);
    const games = a && b ? await Promise.all([a, b].map(({ replay }) => gameOf(replay.recording))) : [];
    if (!isLatest()) return;
    this.pair = undefined;
    this.requestUpdate();
    if (!a || !b) return;
    const parting = diffReplays(a.recording, b.recording);
    const [leader, follower] = b.replay.end > a.replay.end ? [b, a] : [a, b];
    follower.shareTransport(leader);
    leader.element.speed = leader.transport.speed;
    leader.transport.listeners.add(this);
    a.overlays.add(differenceMarks(games[0]!, a, b, parting));
    b.overlays.add(differenceMarks(games[1]!, b, a, parting));
    const opening = openingOf(parting, Math.max(a.replay.start, b.replay.start));
    this.pair = { leader, parting, opening };
    if (place) leader.visit(place);
    else leader.transport.seek(opening);
  }
}
