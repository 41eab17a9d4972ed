import { html, nothing, type TemplateResult } from 'lit';
import { disqualifications } from '../../../engine/match/disqualification.ts';
import { playerName } from '../../../engine/replay/narrate.ts';
import { describeFailure } from '../../../engine/replay/summary.ts';
import { printable } from '../../../formats/text.ts';
import { action, textBox } from './parts.ts';
import { DebuggerState } from './state.ts';

/** A longer trace does not fit in its box. */
const LINES_IN_SIGHT = 5;
const CAUSE_LINES = 3;

/**
 * Its sentence, and then the end of the bot's stderr, which keeps its columns as in a terminal. Some languages put
 * the error above its stack and some below, but all indent the stack, so the last lines that are not indented go first.
 */
export function failureText(detail: string): TemplateResult {
  const [sentence, ...trace] = printable(detail).trimEnd().split('\n');
  const indentOf = (line: string): number => line.search(/\S/);
  const margin = Math.min(...trace.map(indentOf).filter((indent) => indent >= 0));
  const cause = trace.filter((line) => indentOf(line) === margin).slice(-CAUSE_LINES);
  return html`<div class="failure-text">
    <p>${sentence}</p>
    ${trace.length > LINES_IN_SIGHT ? html`<samp class="cause">${cause.map((line) => line.trim()).join('\n')}</samp>` : nothing}
    ${trace.length > 0 ? textBox(trace.join('\n')) : nothing}
  </div>`;
}

/** Each bot that was disqualified: its turn, a way to get there, and on request the cause. */
export function failureList(state: DebuggerState, withCause: boolean): unknown {
  const { recording } = state.host;
  return disqualifications(recording).map((failure, player) => {
    if (!failure) return nothing;
    const go = (): void => {
      state.goBefore(failure.turn);
      state.scrolls.delete('Bots');
      state.element.renderRoot.querySelector('.tab-panel')?.scrollTo(0, 0);
      state.choose({ tab: 'Bots' });
    };
    return html`<div class="failure-row">
        <span class="problem">${describeFailure(recording, player, failure)}</span>
        ${failure.turn > recording.start ? action('Show', go, `Show the failure of ${playerName(recording, player, failure.turn)}`) : nothing}
      </div>
      ${withCause ? failureText(failure.detail) : nothing}`;
  });
}
