import { html, nothing, type TemplateResult } from 'lit';
import { disqualifications } from '../../../engine/match/disqualification.ts';
import type { ChangedCommand } from '../../../engine/replay/diff.ts';
import { orderName } from '../../../engine/replay/narrate.ts';
import { accuracyFigure } from '../../../engine/analysis/sentences.ts';
import { resultLine } from '../../player/standings.ts';
import { failureText } from './failures.ts';
import { YOUR_BOT } from '../../../engine/replay/fork-command.ts';
import type { MatchAnalysis } from './match-analysis.ts';
import { action, dot, titleOf } from './parts.ts';
import type { DebuggerState } from './state.ts';
import { playOnRow, problem } from './what-if-panel.ts';

const LISTED_CHANGES = 4;

function changeRows(state: DebuggerState, turn: number, changes: ChangedCommand[]): TemplateResult {
  const row = ({ unit, player, a, b }: ChangedCommand): TemplateResult => {
    const found = state.analysis.turn(turn).unit(unit);
    return html`<button class="row" @click=${() => state.goBefore(turn, unit)}>
      ${dot(state, player)}
      <span
        >${found ? titleOf(state, found) : orderName(state.host.recording, { units: [] }, unit)}:
        <del>${a ?? 'nothing'}</del> → <code>${b ?? 'nothing'}</code></span
      >
    </button>`;
  };
  const unlisted = changes.length - LISTED_CHANGES;
  return html`<div class="list">
    ${changes.slice(0, LISTED_CHANGES).map(row)}${unlisted > 0 ? html`<small>and ${unlisted} more</small>` : nothing}
  </div>`;
}

/** Of the chosen player. A count of mistakes would rise with a fix that keeps more units alive. */
function accuracyIn(state: DebuggerState, { recording }: MatchAnalysis): unknown {
  const { players } = recording.header;
  const { name } = players[state.playerFilter ?? (players.length === 1 ? 0 : -1)] ?? {};
  const found = state.reviewOf(recording)?.result?.summary.players.find((one) => one.name === name);
  return found ? ` · Accuracy ${accuracyFigure(found.accuracy)}` : nothing;
}

function results(state: DebuggerState, before: MatchAnalysis): TemplateResult {
  const row = (label: string, analysis: MatchAnalysis): TemplateResult =>
    html`<dt>${label}</dt>
      <dd>${resultLine(analysis.recording)}${accuracyIn(state, analysis)}</dd>`;
  return html`<dl>${row('Was', before)}${row('Now', state.analysis)}</dl>
    ${disqualifications(state.host.recording).map((failure) => failure && failureText(failure.detail))}`;
}

function branchSummary(state: DebuggerState): TemplateResult {
  const { whatIf, host } = state;
  const { base, turn, changes } = whatIf.branch!;
  const changed = (base.turnAt(turn)?.answers ?? []).flatMap(({ orders }, player) =>
    orders
      .filter(({ unit }) => changes.has(unit))
      .map(({ unit, command }) => ({ unit, player, a: command, b: changes.get(unit)! })),
  );
  const goBack = (): void => {
    state.keepFocus();
    whatIf.goBack();
  };
  const command = whatIf.forkCommand;
  const advice = command.includes(YOUR_BOT) ? `\nPut your bot in place of ${YOUR_BOT}.` : '';
  return html`<div class="news" role="group" aria-label="Branch">
    <div class="subject">
      <b>A branch from turn ${whatIf.firstChange}</b>${action('Back to the original', goBack)}
    </div>
    ${changeRows(state, turn, changed)}
    ${whatIf.stopsShort ? playOnRow(state, turn, true) : results(state, state.baseline!)} ${problem(state)}
    <div class="line">
      ${action('Save the branch', () => whatIf.save(host.recording))}
      <button class="action" title=${command + advice} @click=${() => whatIf.copyForkCommand()}>
        Copy the fork command
      </button>
    </div>
  </div>`;
}

/** Says that the match on screen is a branch, or how it differs from the file as it was. */
export function changeSummary(state: DebuggerState): unknown {
  if (state.whatIf.branch) return branchSummary(state);
  if (!state.reload) return nothing;
  const { parting, branch } = state.reload;
  const dismiss = (): void => {
    state.keepFocus();
    state.choose({ reload: undefined });
  };
  const onTurn = parting?.cause === 'commands' || parting?.cause === 'events';
  const headline = onTurn
    ? `The match changed on turn ${parting.turn}`
    : `The match ${parting ? 'changed' : 'is the same'}`;
  const go = (): void => state.goBefore(parting!.turn, parting!.commands[0]?.unit);
  return html`<div class="news" role="group" aria-label="Reloaded">
    <div class="subject">
      <b>${headline}</b>${onTurn ? action('Go there', go) : nothing}${action('✕', dismiss, 'Dismiss')}
    </div>
    ${parting ? [onTurn ? changeRows(state, parting.turn, parting.commands) : html`<p>${parting.text}</p>`, results(state, state.baseline!)] : nothing}
    ${branch && !state.whatIf.saved.has(branch) ? html`<div class="line">${action('Save the branch of the earlier match', () => state.whatIf.save(branch))}</div>` : nothing}
  </div>`;
}
