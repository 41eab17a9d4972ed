import { html, nothing, type TemplateResult } from 'lit';
import type { ChangedCommand } from '../../engine/replay/diff.ts';
import { turnAt } from '../../engine/replay/boards.ts';
import { ending, finalStats, statLabel } from '../../engine/replay/summary.ts';
import type { Replay } from '../../formats/replay/model.ts';
import type { Desk } from './desk.ts';
import { YOUR_BOT } from './fork-command.ts';
import { action, dot, titleOf } from './parts.ts';
import type { Study } from './study.ts';
import { playOnRow, problem } from './what-if-panel.ts';

const LISTED_CHANGES = 4;

function changeRows(desk: Desk, turn: number, changes: ChangedCommand[]): TemplateResult {
  const row = ({ unit, player, a, b }: ChangedCommand): TemplateResult => {
    const found = desk.study.turn(turn).unit(unit);
    return html`<button class="row" @click=${() => desk.goBefore(turn, unit)}>
      ${dot(desk, player)}
      <span
        >${found ? titleOf(desk, found) : unit}: <del>${a ?? 'nothing'}</del> →
        <code>${b ?? 'nothing'}</code></span
      >
    </button>`;
  };
  const unlisted = changes.length - LISTED_CHANGES;
  return html`<div class="list">
    ${changes.slice(0, LISTED_CHANGES).map(row)}${unlisted > 0 ? html`<small>and ${unlisted} more</small>` : nothing}
  </div>`;
}

/** Such as "mine wins · Robots 18 to 15". */
function resultOf(replay: Replay): string {
  const stats = finalStats(replay);
  const [key] = Object.keys(stats[0] ?? {});
  const figures = key ? ` · ${statLabel(key)} ${stats.map((own) => own[key]).join(' to ')}` : '';
  return ending(replay).headline + figures;
}

function results(desk: Desk, before: Study): TemplateResult {
  const count = (study: Study): number => desk.mistakesIn(study).length;
  const anyMistakes = count(before) + count(desk.study) > 0;
  const row = (label: string, study: Study): TemplateResult =>
    html`<dt>${label}</dt>
      <dd>${resultOf(study.recording)}${anyMistakes ? ` · Mistakes ${count(study)}` : nothing}</dd>`;
  return html`<dl>${row('Was', before)}${row('Now', desk.study)}</dl>`;
}

function branchNews(desk: Desk): TemplateResult {
  const { whatIf, host } = desk;
  const { base, turn, changes } = whatIf.branch!;
  const changed = (turnAt(base, turn)?.answers ?? []).flatMap(({ orders }, player) =>
    orders
      .filter(({ unit }) => changes.has(unit))
      .map(({ unit, command }) => ({ unit, player, a: command, b: changes.get(unit)! })),
  );
  const goBack = (): void => {
    desk.keepFocus();
    whatIf.goBack();
  };
  const command = whatIf.forkCommand;
  const advice = command.includes(YOUR_BOT) ? `\nPut your bot in place of ${YOUR_BOT}.` : '';
  return html`<div class="news" role="group" aria-label="Branch">
    <div class="subject"><b>A branch from turn ${turn}</b>${action('Back to the original', goBack)}</div>
    ${changeRows(desk, turn, changed)}
    ${whatIf.stopsShort ? playOnRow(desk, turn) : results(desk, desk.baseline!)} ${problem(desk)}
    <div class="line">
      ${action('Save the branch', () => whatIf.save())}
      <button class="action" title=${command + advice} @click=${() => host.copy(command)}>
        Copy the fork command
      </button>
    </div>
  </div>`;
}

/** Says that the match on screen is a branch, or how it differs from the file as it was. */
export function news(desk: Desk): unknown {
  if (desk.whatIf.branch) return branchNews(desk);
  if (!desk.reload) return nothing;
  const { parting } = desk.reload;
  const dismiss = (): void => {
    desk.keepFocus();
    desk.choose({ reload: undefined });
  };
  const onTurn = parting?.cause === 'commands' || parting?.cause === 'events';
  const headline = onTurn
    ? `The match changed on turn ${parting.turn}`
    : `The match ${parting ? 'changed' : 'is the same'}`;
  const go = (): void => desk.goBefore(parting!.turn, parting!.commands[0]?.unit);
  return html`<div class="news" role="group" aria-label="Reloaded">
    <div class="subject">
      <b>${headline}</b>${onTurn ? action('Go there', go) : nothing}${action('✕', dismiss, 'Dismiss')}
    </div>
    ${parting ? [onTurn ? changeRows(desk, parting.turn, parting.commands) : html`<p>${parting.text}</p>`, results(desk, desk.baseline!)] : nothing}
  </div>`;
}
