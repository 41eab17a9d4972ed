import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { Narration } from '../../../engine/replay/narrate.ts';
import { endOfPhase } from '../../../engine/replay/position.ts';
import { select } from '../../player/state.ts';
import { dot, hint, paged, section } from './parts.ts';
import type { DebuggerState } from './state.ts';

function phaseList(state: DebuggerState, phase: number): unknown {
  const { now, host, game, turn } = state;
  const events = now.events.filter(({ event }) => event.phase === phase);
  const row = (narration: Narration): TemplateResult => {
    const { event, text } = narration;
    const unit = typeof event.unit === 'number' ? event.unit : null;
    const player = typeof event.player === 'number' ? event.player : now.unit(unit)?.player;
    const visit = (): void => {
      state.goTo(endOfPhase(turn, phase, game.phases.length));
      if (unit !== null) select(host, unit);
    };
    return html`<button
      class="row"
      aria-current=${now.eventsOf(host.selected).includes(narration)}
      @click=${visit}
    >
      ${dot(state, player)}<span>${text}</span>
    </button>`;
  };
  return events.length > 0 ? section(game.phases[phase]!, paged(state, events, row)) : nothing;
}

/** Those that name the selected unit stand out, and the phases still to come are set apart. */
export function eventsTab(state: DebuggerState): unknown {
  const { now, host, game, phasesDone, rows } = state;
  if (now.events.length === 0) return hint('Nothing happens on this turn.');
  return game.phases.map(
    (_, phase) =>
      html`<div class="phase ${phase < phasesDone ? 'done' : ''}">
        ${guard([now, host.selected, rows], () => phaseList(state, phase))}
      </div>`,
  );
}
