import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { Recording } from '../../../engine/game/game.ts';
import { unitOrNull } from '../../../engine/game/units.ts';
import { logOf, unitOfLine } from '../../../engine/replay/bot-log.ts';
import type { Replay } from '../../../formats/replay/model.ts';
import { plural, printable } from '../../../formats/text.ts';
import { dot, hint, paged } from './parts.ts';
import type { DebuggerState } from './state.ts';

/** A line of stderr, or a unit's message. */
export interface LogEntry {
  turn: number;
  player: number;
  unit: number | null;
  text: string;
  problem?: string;
}

/**
 * The lines of a match that hold the text, in any case. Without a text, all that are no drawing.
 * They come one by one, so that the first page of a huge log costs little.
 */
function* searchLogs({ turns }: Replay, query: string): Generator<LogEntry, void> {
  const wanted = query.toLowerCase();
  const holds = (text: string | undefined): text is string => !!text && text.toLowerCase().includes(wanted);
  for (const { turn, answers } of turns) {
    for (const [player, answer] of answers.entries()) {
      for (const line of holds(answer.stderr) ? logOf(answer) : []) {
        const { text, mark, problem } = line;
        if (holds(text) && (wanted || !mark))
          yield { turn, player, unit: unitOfLine(answer, line), text, problem };
      }
      for (const { unit, message } of answer.orders) {
        if (holds(message)) yield { turn, player, unit: unitOrNull(unit), text: message };
      }
    }
  }
}

/** Of a long line, this much is shown on each side of what was found. */
const CONTEXT = 160;

function excerpt(text: string, query: string): TemplateResult {
  const start = Math.max(0, text.toLowerCase().indexOf(query.toLowerCase()));
  const end = start + query.length;
  const before = (start > CONTEXT ? '…' : '') + text.slice(Math.max(0, start - CONTEXT), start);
  const after = text.slice(end, end + CONTEXT) + (text.length > end + CONTEXT ? '…' : '');
  const found = query ? html`<mark>${printable(text.slice(start, end))}</mark>` : nothing;
  return html`<samp>${printable(before)}${found}${printable(after)}</samp>`;
}

function describeEmptyLog({ turns, viewpoint }: Recording): string {
  if (turns.some(({ answers }) => answers.some(({ stderr }) => stderr)))
    return 'The logs have only marked lines. Search for @ to list them.';
  return `This ${viewpoint ? 'point of view' : 'replay'} has no stderr and no messages.`;
}

function results(state: DebuggerState): TemplateResult {
  const { host, query, rows } = state;
  const entries: LogEntry[] = [];
  for (const entry of searchLogs(host.recording, query)) if (entries.push(entry) > rows) break;
  if (entries.length === 0)
    return hint(query ? 'No line holds that text.' : describeEmptyLog(host.recording));
  const row = ({ turn, player, unit, text, problem }: LogEntry): TemplateResult =>
    html`<button class="row" @click=${() => state.goBefore(turn, unit)}>
      <small>${turn}</small>${dot(state, player)}
      <span>${excerpt(text, query)}${problem ? html`<span class="problem">${problem}</span>` : nothing}</span>
      ${unit === null ? nothing : html`<small>#${unit}</small>`}
    </button>`;
  const count = entries.length > rows ? `The first ${rows} lines` : plural(entries.length, 'line');
  return html`<div class="part">
    ${hint(`${count} of stderr and messages, by turn`)}${paged(state, entries, row)}
  </div>`;
}

export function logTab(state: DebuggerState): TemplateResult {
  const leave = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    // The browser would empty the field, and not tell.
    event.preventDefault();
    state.keepFocus();
  };
  return html`<div class="line">
      <input
        type="search"
        aria-label="Search the logs of the whole match"
        placeholder="Search the logs of the whole match"
        spellcheck="false"
        .value=${state.query}
        @input=${({ target }: Event) => state.choose({ query: (target as HTMLInputElement).value })}
        @keydown=${leave}
      />
    </div>
    ${guard([state.analysis, state.query, state.rows], () => results(state))}`;
}
