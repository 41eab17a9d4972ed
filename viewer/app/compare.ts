import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { gameOf } from '../../engine/games/registry.ts';
import { disqualifications } from '../../engine/match/disqualification.ts';
import { diffReplays, type Parting } from '../../engine/replay/diff.ts';
import { handleKey } from '../player/actions.ts';
import { controlStyles } from '../player/control-styles.ts';
import { controls, moveScrubber } from '../player/controls.ts';
import type { BotreelPlayer } from '../player/element.ts';
import { readPlace, watchAddress, writePlace } from '../player/place.ts';
import { resultLine } from '../player/standings.ts';
import { type PlayerState, setPlugin } from '../player/state.ts';
import { pause, placeOf, seek, shareClock, visit } from '../player/transport.ts';
import type { Theme } from '../render/theme.ts';
import { addressKeeper } from './address.ts';
import { compareStyles } from './compare-styles.ts';
import { differenceMarks, openingOf, partingBar } from './differences.ts';
import { addressOf, bytesOf, nameOf, type Reel } from './reel.ts';

/** Two replays side by side. They share a clock, and the longer one's controls. */
export class Compare extends LitElement {
  static override styles = [controlStyles, compareStyles];
  static override properties = { reels: {}, theme: {}, version: {} };

  reels: Reel[] = [];
  theme: Theme = 'dark';
  version = 0;
  private pair:
    | { leader: PlayerState; element: BotreelPlayer; parting: Parting | null; opening: number }
    | undefined;
  private connection: AbortController | undefined;
  private readonly keepAddress = addressKeeper(() => (this.isConnected ? this.pair?.leader : undefined));

  private readonly followLeader = (): void => {
    this.keepAddress();
    this.requestUpdate();
  };

  private get players(): BotreelPlayer[] {
    return [...this.renderRoot.querySelectorAll('botreel-player')];
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // The page's links cannot see the players in here.
    watchAddress(
      () => {
        const place = readPlace(location.hash);
        if (place && this.pair) visit(this.pair.leader, place);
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
      handleEvent: (event: KeyboardEvent) => pair && this.handleKey(pair.leader, pair.element, event),
    };
    return html`<div class="compare" @keydown=${keys}>
      ${pair ? partingBar(pair.leader, pair.parting, pair.opening) : nothing}
      <div class="halves">${this.reels.map((reel, side) => this.half(reel, side))}</div>
      ${pair ? html`<div class="controls">${controls(pair.leader, pair.element)}</div>` : nothing}
    </div>`;
  }

  protected override firstUpdated(): void {
    this.players[0]!.focus();
  }

  protected override updated(changed: PropertyValues<this>): void {
    if (changed.has('version')) void this.load();
    if (this.pair) moveScrubber(this.renderRoot, this.pair.leader.clock);
  }

  private handleKey(leader: PlayerState, element: BotreelPlayer, event: KeyboardEvent): void {
    const hadMenu = leader.menu !== undefined;
    handleKey(leader, element, event);
    if (hadMenu && !leader.menu) element.focus();
  }

  private half(reel: Reel, side: number): TemplateResult {
    const recording = this.pair && this.players[side]!.state?.recording;
    const failure = recording && disqualifications(recording).find(Boolean);
    const place = this.pair ? writePlace(placeOf(this.pair.leader)) : '';
    return html`<div class="half">
      <div class="file">
        <b>${nameOf(reel)}</b>
        <span class=${failure ? 'failed' : ''} title=${failure?.detail ?? nothing}
          >${recording && resultLine(recording)}${failure && `. ${failure.detail}`}</span
        >
        ${typeof reel === 'string' ? html`<a href=${addressOf(reel) + place} aria-label="Debug ${reel}">Debug</a>` : nothing}
      </div>
      <botreel-player no-controls aria-label=${nameOf(reel)} theme=${this.theme}></botreel-player>
    </div>`;
  }

  private async load(): Promise<void> {
    const { players, version } = this;
    const isLatest = (): boolean => version === this.version;
    if (this.pair) pause(this.pair.leader);
    // Each player's marks look at the other's match, which is about to be replaced.
    for (const { state } of players) if (state) setPlugin(state, 'differences');
    await Promise.all(
      players.map((player, index) =>
        bytesOf(this.reels[index]!).then(
          (bytes) => (isLatest() ? player.load(bytes, { keepPlace: true }) : undefined),
          (error: unknown) => isLatest() && player.fail(error),
        ),
      ),
    );
    const [a, b] = players.map(({ state }) => state);
    const place = this.pair ? placeOf(this.pair.leader) : readPlace(location.hash);
    const games = a && b ? await Promise.all([a, b].map(({ recording }) => gameOf(recording))) : [];
    if (!isLatest()) return;
    this.pair = undefined;
    this.requestUpdate();
    if (!a || !b) return;
    const parting = diffReplays(a.recording, b.recording);
    const [leader, follower] = b.recording.end > a.recording.end ? [b, a] : [a, b];
    shareClock(leader, follower);
    follower.listeners.delete(this.followLeader);
    leader.listeners.add(this.followLeader);
    setPlugin(a, 'differences', differenceMarks(games[0]!, a, b, parting));
    setPlugin(b, 'differences', differenceMarks(games[1]!, b, a, parting));
    const opening = openingOf(parting, Math.max(a.recording.start, b.recording.start));
    this.pair = { leader, element: players[leader === a ? 0 : 1]!, parting, opening };
    if (place) visit(leader, place);
    else seek(leader, opening);
  }
}
