import { html, nothing, type TemplateResult } from 'lit';
import type { Game } from '../../engine/game/game.ts';
import { startOf, turnOf } from '../../engine/replay/position.ts';
import type { Parting } from '../../engine/replay/diff.ts';
import { orderName } from '../../engine/replay/narrate.ts';
import { sameValue } from '../../formats/canonical-json.ts';
import { inOverlay, intentPath, onBoard, outlined, spaceOf, square } from '../plugins/debugger/arrows.ts';
import { boardOf } from '../player/describe.ts';
import type { Plugin } from '../player/plugin.ts';
import { type PlayerState, select } from '../player/state.ts';
import { pauseAt } from '../player/transport.ts';

const HIGHLIGHT = '#ffd75e';
const LISTED_CHANGES = 6;

/** Frames the units that the other match has elsewhere, or not at all, and draws the commands that differ. */
function overlay(game: Game, own: PlayerState, other: PlayerState): unknown {
  const { recording, position } = own;
  const turn = turnOf(position);
  if (turn <= recording.header.position || !other.recording.turnAt(turn)) return nothing;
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
  const space = spaceOf(game, recording, own.scene, board);
  const arrows = board.units.map((unit) => {
    const command = ours!.get(unit.id);
    const differs = command && others!.has(unit.id) && others!.get(unit.id) !== command;
    const intent = differs && game.explainer?.intent?.(command, unit, board);
    return intent && position < turn ? intentPath(unit, intent, space) : '';
  });
  const framed = frames.map((unit) => square(inOverlay(unit, space), 0.94)).join('');
  return onBoard(space, [outlined(framed, HIGHLIGHT, 0.035), outlined(arrows.join(''), HIGHLIGHT)]);
}

/** What each of two players shows of how its match differs from the other's. */
export function differenceMarks(
  game: Game,
  own: PlayerState,
  other: PlayerState,
  parting: Parting | null,
): Plugin {
  const comparable = own.recording.game === other.recording.game && parting?.cause !== 'start';
  return {
    shapes: () => (comparable && !own.clock.playing ? overlay(game, own, other) : nothing),
    markers: () =>
      parting ? [{ position: startOf(parting.turn), label: parting.text, color: 'var(--text)' }] : [],
  };
}

/** Where to open: just before what differs, at a position that both replays have. */
export function openingOf(parting: Parting | null, sharedStart: number): number {
  if (!parting) return 0;
  const isOnTurn = parting.cause === 'commands' || parting.cause === 'events';
  if (parting.cause === 'length') return sharedStart === parting.turn ? parting.turn : parting.turn - 1;
  return isOnTurn ? startOf(parting.turn) : parting.turn;
}

export function partingBar(state: PlayerState, parting: Parting | null, opening: number): TemplateResult {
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
