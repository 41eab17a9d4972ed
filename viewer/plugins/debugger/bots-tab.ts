import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { timeLimitOf } from '../../../engine/analysis/findings.ts';
import { hasRules } from '../../../engine/games/registry.ts';
import { holdsInput, inputCaveats } from '../../../engine/replay/inputs.ts';
import { playerName } from '../../../engine/replay/narrate.ts';
import { outputOf } from '../../../formats/replay/annex.ts';
import type { Answer } from '../../../formats/replay/model.ts';
import { plural, printable, shortened } from '../../../formats/text.ts';
import { copy } from '../../player/browser.ts';
import { isHiddenPlayer } from '../../player/standings.ts';
import { valueCharts } from './charts.ts';
import { logFindings, looseOptions } from './options.ts';
import {
  action,
  failureText,
  hint,
  logBox,
  NO_RULES,
  notAsked,
  playerHeading,
  section,
  summaryOf,
  textBox,
} from './parts.ts';
import type { DebuggerState } from './state.ts';

function thinkingTime({ host, turn }: DebuggerState, { micros, input }: Answer, player: number): unknown {
  if (micros === undefined) return nothing;
  const limit = shortened(timeLimitOf(host.recording, turn, player));
  // Another referee has limits, but does not tell them.
  if (limit === Infinity)
    return html`<small
      >${(micros / 1000).toFixed(1)} ms${input === undefined ? ', with no limit' : ''}</small
    >`;
  return html`<meter
      aria-label="Thinking time"
      max=${limit}
      high=${limit * 0.8}
      optimum="0"
      value=${micros / 1000}
    ></meter>
    <small>${(micros / 1000).toFixed(1)} of ${limit} ms</small>`;
}

function knowsInput({ game, host }: DebuggerState): boolean {
  return hasRules(game) || holdsInput(host.recording);
}

function exchange(state: DebuggerState, answer: Answer, player: number): TemplateResult {
  const { analysis, host, now, turn } = state;
  const name = playerName(host.recording, player, now.turn);
  const copyButton = (what: string, text: string): TemplateResult =>
    action('Copy', () => copy(host, text), `Copy the ${what} of ${name}`);
  const copyAll = (): Promise<void> => copy(host, analysis.inputs.upTo(turn, player));
  const soFar = section(
    'All input so far',
    nothing,
    action('Copy', copyAll, `Copy all input so far of ${name}`),
  );
  const lacksInput = !knowsInput(state) || isHiddenPlayer(host.recording, player);
  if (!answer.asked) return html`${notAsked(state, player)}${lacksInput ? nothing : soFar}`;
  const output = outputOf(answer);
  const log = now.log(player);
  const marked = log.filter(({ mark }) => mark).map(({ text }) => text);
  const drawn = html`<details class="hint">
    <summary>${plural(marked.length, 'marked line')}</summary>
    ${textBox(printable(marked.join('\n')))}
  </details>`;
  const stderr = [logBox(log), marked.length > 0 ? drawn : nothing];
  const printed = section(
    'Output',
    textBox(printable(output)),
    copyButton('output', output && `${output}\n`),
  );
  const logged = answer.stderr ? section('Stderr', stderr, copyButton('stderr', answer.stderr)) : nothing;
  if (lacksInput) return html`${output ? printed : nothing}${logged}`;
  const input = analysis.inputs.on(turn, player);
  return html`<div class="pair">
      ${section('Input', textBox(input), copyButton('input', input))}${printed}
    </div>
    ${soFar} ${logged}`;
}

export function botsTab(state: DebuggerState): TemplateResult {
  const { now, host } = state;
  const failedFirst = [...now.answers.entries()].sort(
    ([, a], [, b]) => Number(!a.failure) - Number(!b.failure),
  );
  const bots = failedFirst.map(([player, answer]) => {
    const name = playerName(host.recording, player, now.turn);
    const charts = valueCharts(state, player, null);
    return html`<div class="part bot" role="group" aria-label=${name}>
      ${playerHeading(state, player, html`<span></span>${thinkingTime(state, answer, player)}`)}
      ${answer.failure ? failureText(answer.failure) : nothing} ${logFindings(state, player)}
      ${answer.rerun?.failure ? failureText(answer.rerun.failure) : nothing} ${looseOptions(state, player)}
      ${guard([now], () => exchange(state, answer, player))}
      ${charts.length > 0 ? html`<div class="charts">${charts}</div>` : nothing}
    </div>`;
  });
  if (!hasRules(state.game))
    return html`${summaryOf(state)}${bots}${knowsInput(state) ? nothing : hint(NO_RULES.input)}`;
  return html`${inputCaveats(host.recording.header).map(hint)}${bots}`;
}
