import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import type { ReplayGame } from '../../engine/game/game.ts';
import { withRules } from '../../engine/games/registry.ts';
import { disqualifications } from '../../engine/match/disqualification.ts';
import { diffReplays, type Parting } from '../../engine/replay/diff.ts';
import { orderName } from '../../engine/replay/narrate.ts';
import { startOf, turnOf } from '../../engine/replay/position.ts';
import { sameValue } from '../../formats/canonical-json.ts';
import { handleKey } from '../player/actions.ts';
import { controlStyles } from '../player/control-styles.ts';
import { controls, moveScrubber } from '../player/controls.ts';
import { boardOf } from '../player/describe.ts';
import type { BotreelPlayer } from '../player/element.ts';
import { readPlace, watchAddress, writePlace } from '../player/place.ts';
import type { Plugin } from '../player/plugin.ts';
import { oneLine, outlinedButton } from '../player/shared-styles.ts';
import { resultLine } from '../player/standings.ts';
import { type PlayerState, select, setPlugin } from '../player/state.ts';
import { pause, pauseAt, placeOf, seek, shareClock, visit } from '../player/transport.ts';
import { intentShapes } from '../plugins/debugger/overlay.ts';
import type { BoardShape } from '../render/shapes.ts';
import type { Theme } from '../render/theme.ts';
import { addressKeeper, addressOf, bytesOf, nameOf, type ReplayFile } from './address.ts';

const compareStyles = css`
  * {
    box-sizing: border-box;
  }
  .compare {
    container: main / size;
    display: flex;
    flex-direction: column;
    height: 100%;
    font-variant-numeric: tabular-nums;
  }
  .parting {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    gap: 6px;
    align-items: center;
    max-height: 18cqh;
    padding: 8px 12px;
    overflow: auto;
    border-bottom: 1px solid var(--line);
    font-size: 13px;
  }
  .parting button {
    ${outlinedButton};
    padding: 4px 10px;
    background: var(--surface);
    text-align: left;
    overflow-wrap: anywhere;
    cursor: pointer;
  }
  .parting button:is(:first-child, :hover) {
    border-color: var(--accent);
  }
  .halves {
    display: grid;
    flex: 1;
    grid-template: auto minmax(0, 1fr) / repeat(2, minmax(0, 1fr));
    gap: 0 1px;
    min-height: 0;
    background: var(--line);
  }
  @container main (aspect-ratio < 0.9) {
    .parting {
      flex-wrap: nowrap;
      white-space: nowrap;
    }
    .parting > * {
      flex: none;
    }
    botreel-player::part(caption) {
      display: none;
    }
    .halves {
      grid-template: repeat(2, auto minmax(0, 1fr)) / minmax(0, 1fr);
    }
  }
  /* The rows are shared, so that a result line that wraps leaves the two boards the same size. */
  .half {
    display: grid;
    grid-row: span 2;
    grid-template: subgrid / minmax(0, 1fr);
  }
  .file {
    display: flex;
    gap: 8px;
    justify-content: space-between;
    padding: 4px 12px;
    background: var(--surface);
  }
  .file b {
    ${oneLine};
  }
  .file a {
    color: var(--accent);
  }
  botreel-player {
    --botreel-radius: 0px;
    --botreel-focus: transparent;
    height: 100%;
    min-height: 0;
  }
  .file span {
    ${oneLine};
    flex: 1;
    color: var(--muted);
  }
  .file .failed {
    display: -webkit-box;
    color: var(--bad);
    white-space: normal;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
  }
  /* It would save one of the two boards. */
  .tool.picture {
    display: none;
  }
`;

const LISTED_CHANGES = 6;

/** Frames the units that the other match has elsewhere, or not at all, and draws the commands that differ. */
function differenceShapes(game: ReplayGame, own: PlayerState, other: PlayerState): BoardShape[] {
  const { recording, position } = own;
  const turn = turnOf(position);
  if (turn <= recording.header.position || !other.recording.turnAt(turn)) return [];
  const theirs = new Map(boardOf(other).units.map((unit) => [unit.id, unit]));
  const frames = boardOf(own).units.filter((unit) => !sameValue(unit, theirs.get(unit.id)));
  const [ours, others] = [own, other].map(
    (side) =>
      new Map(
        side.recording
          .turnAt(turn)
          ?.answers.flatMap(({ orders }) => orders.map(({ unit, command }) => [unit, command] as const)),
      ),
  );
  const board = recording.boardAt(turn - 1);
  const arrows = board.units.flatMap((unit) => {
    const command = ours!.get(unit.id);
    const differs = command && others!.has(unit.id) && others!.get(unit.id) !== command;
    const intent = differs && game.explainer?.intent?.(command, unit, board);
    return intent && position < turn ? intentShapes(unit, intent, own.scene.unitSize) : [];
  });
  return [...frames.map(({ x, y }): BoardShape => ({ kind: 'frame', at: { x, y }, side: 0.94 })), ...arrows];
}

/** What each of two players shows of how its match differs from the other's. */
function differenceMarks(
  game: ReplayGame,
  own: PlayerState,
  other: PlayerState,
  parting: Parting | null,
): Plugin {
  const comparable = own.recording.game === other.recording.game && parting?.cause !== 'start';
  return {
    shapes: () => (comparable && !own.clock.playing ? differenceShapes(game, own, other) : []),
    markers: () =>
      parting ? [{ position: startOf(parting.turn), label: parting.text, color: 'var(--text)' }] : [],
  };
}

/** Where to open: just before what differs, at a position that both replays have. */
function openingOf(parting: Parting | null, sharedStart: number): number {
  if (!parting) return 0;
  const isOnTurn = parting.cause === 'commands' || parting.cause === 'events';
  if (parting.cause === 'length') return sharedStart === parting.turn ? parting.turn : parting.turn - 1;
  return isOnTurn ? startOf(parting.turn) : parting.turn;
}

function partingBar(state: PlayerState, parting: Parting | null, opening: number): TemplateResult {
  if (!parting) return html`<div class="parting"><b>The two matches are the same.</b></div>`;
  const visit = (unit: number | null): void => {
    pauseAt(state, opening);
    select(state, unit);
  };
  const changes = parting.commands.slice(0, LISTED_CHANGES).map(({ unit, a, b }) => {
    return html`<button @click=${() => visit(unit)}>
      ${orderName(state.recording, state.recording.boardAt(parting.turn - 1), unit)}:
      <code>${a ?? 'nothing'}</code> →
      <code>${b ?? 'nothing'}</code>
    </button>`;
  });
  const unlisted = parting.commands.length - LISTED_CHANGES;
  const events = parting.cause === 'events' ? [parting.events.a[0], parting.events.b[0]] : [];
  return html`<div class="parting">
    <button @click=${() => visit(null)}><b>${parting.text}</b></button>
    ${changes}${unlisted > 0 ? html`<span>and ${unlisted} more</span>` : nothing}
    ${events.map((text, side) => text && html`<span>Only in the ${side ? 'second' : 'first'}: ${text}.</span>`)}
  </div>`;
}

/** Two replays side by side. They share a clock, and the longer one's controls. */
export class Compare extends LitElement {
  static override styles = [controlStyles, compareStyles];
  static override properties = { replays: {}, theme: {}, version: {} };

  replays: ReplayFile[] = [];
  theme: Theme = 'dark';
  /** Of the two files together. */
  version = '';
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
      <div class="halves">${this.replays.map((replay, side) => this.half(replay, side))}</div>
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

  private half(replay: ReplayFile, side: number): TemplateResult {
    const recording = this.pair && this.players[side]!.state?.recording;
    const failure = recording && disqualifications(recording).find(Boolean);
    const place = this.pair ? writePlace(placeOf(this.pair.leader)) : '';
    return html`<div class="half">
      <div class="file">
        <b>${nameOf(replay)}</b>
        <span class=${failure ? 'failed' : ''} title=${failure?.detail ?? nothing}
          >${recording && resultLine(recording)}${failure && `. ${failure.detail}`}</span
        >
        ${typeof replay === 'string' ? html`<a href=${addressOf(replay) + place} aria-label="Debug ${replay}">Debug</a>` : nothing}
      </div>
      <botreel-player no-controls aria-label=${nameOf(replay)} theme=${this.theme}></botreel-player>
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
        bytesOf(this.replays[index]!).then(
          (bytes) => (isLatest() ? player.load(bytes, { keepPlace: true }) : undefined),
          (error: unknown) => isLatest() && player.fail(error),
        ),
      ),
    );
    const [a, b] = players.map(({ state }) => state);
    const place = this.pair ? placeOf(this.pair.leader) : readPlace(location.hash);
    const games = a && b ? await Promise.all([a, b].map(({ recording }) => withRules(recording.game))) : [];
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
