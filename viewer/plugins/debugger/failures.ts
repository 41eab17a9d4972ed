import { html, nothing, type TemplateResult } from 'lit';
import { disqualifications } from '../../../engine/match/disqualification.ts';
import { playerName } from '../../../engine/replay/narrate.ts';
import { describeFailure } from '../../../engine/replay/summary.ts';
import { printable } from '../../../formats/text.ts';
import { action, textBox } from './parts.ts';
import { DebuggerState } from './state.ts';

/** Its sentence, and then the end of the bot's stderr, which keeps its columns as in a terminal. */
export function failureText(detail: string): TemplateResult {
  const [sentence, trace] = printable(detail).split(/\n(.*)/s);
  return html`<div class="failure-text">
    <p>${sentence}</p>
    ${trace ? textBox(trace) : nothing}
  </div>`;
}

/** Each bot that was disqualified: its turn, a way to get there, and on request the cause. */
export function failureList(state: DebuggerState, withCause: boolean): unknown {
  const { recording } = state.host;
  return disqualifications(recording).map((failure, player) => {
    if (!failure) return nothing;
    const go = (): void => {
      state.goBefore(failure.turn);
      state.choose({ tab: 'Bots' });
    };
    return html`<div class="failure-row">
        <span class="problem">${describeFailure(recording, player, failure)}</span>
        ${failure.turn > recording.start ? action('Show', go, `Show the failure of ${playerName(recording, player, failure.turn)}`) : nothing}
      </div>
      ${withCause ? failureText(failure.detail) : nothing}`;
  });
}
