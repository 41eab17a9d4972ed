import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { live } from 'lit/directives/live.js';
import { disqualifications } from '../../../engine/match/disqualification.ts';
import { allTags, type Finding, isDecision } from '../../../engine/analysis/findings.ts';
import { costsOf } from '../../../engine/analysis/review.ts';
import { accuracyFigure, costFigure } from '../../../engine/analysis/sentences.ts';
import { botsIn } from '../../../engine/replay/focus.ts';
import { sameValue } from '../../../formats/canonical-json.ts';
import { decisionActions } from './decision-actions.ts';
import { failureList } from './failures.ts';
import { NO_RULES } from './no-rules.ts';
import { action, capitalised, chip, dot, hint, paged } from './parts.ts';
import { entriesOf, findingsOf, isRanked, ofChosenPlayer } from './review-list.ts';
import { courseOfMatch, habitList, ledgers } from './review-overview.ts';
import { type DebuggerState, type ReviewFilter, TOP } from './state.ts';

function playerChips(state: DebuggerState): unknown {
  const { chosenBot, review, host } = state;
  const bots = botsIn(host.recording.header).sort((a, b) => a.player - b.player);
  const choose = (player: number | null, botFilter?: string): void => {
    const { filter } = state;
    state.choose({ playerFilter: player, botFilter, filter: filter && 'habit' in filter ? null : filter });
  };
  const accuracyOf = (name: string): unknown => {
    const found = review?.result?.summary.players.find((one) => one.name === name);
    return found ? html` <b>${accuracyFigure(found.accuracy)}</b>` : nothing;
  };
  if (bots.length === 1)
    return review?.result ? html`<div class="line">Accuracy${accuracyOf(bots[0]!.name)}</div>` : nothing;
  const title = review && 'Its accuracy, from 0 to 100';
  return html`<div class="line" role="group" aria-label="Whose decisions">
    ${review?.result ? html`<small>Accuracy</small>` : nothing}
    ${bots.map(({ name, player }) => chip([dot(state, player), name, accuracyOf(name)], sameValue(chosenBot, { name, player }), () => choose(player, name), title))}
    ${chip('Everyone', !chosenBot, () => choose(null))}
  </div>`;
}

interface ListChoice {
  label: string;
  filter: ReviewFilter | null;
  count?: number;
  meaning?: string;
}

/** The lists that have something in them, and the one that is chosen. */
function listChoices(state: DebuggerState): ListChoice[] {
  const { game, filter } = state;
  const findings = ofChosenPlayer(state, findingsOf(state));
  const choices: ListChoice[] = [
    { label: game.review?.analyse ? 'Costliest decisions' : 'All findings', filter: null },
    ...(filter && 'habit' in filter ? [{ label: 'Examples of the habit', filter }] : []),
    ...Object.entries(allTags(game)).map(([tag, meaning]) => ({
      label: tag.replaceAll('-', ' '),
      filter: { tag },
      count: findings.filter(({ tags }) => tags.includes(tag)).length,
      meaning,
    })),
  ];
  return choices.filter((choice) => choice.count !== 0 || sameValue(choice.filter, filter));
}

function listPicker(state: DebuggerState): TemplateResult {
  const choices = listChoices(state);
  const chosen = choices.find(({ filter }) => sameValue(filter, state.filter))!;
  const pick = ({ target }: Event): void =>
    state.choose({ filter: choices[(target as HTMLSelectElement).selectedIndex]!.filter });
  const option = (choice: ListChoice): TemplateResult =>
    html`<option .selected=${live(choice === chosen)}>
      ${capitalised(choice.label)}${choice.count === undefined ? '' : ` (${choice.count})`}
    </option>`;
  return html`<div class="line">
      <select class="list-picker" aria-label="What to list" @change=${pick}>
        ${choices.map(option)}
      </select>
    </div>
    ${chosen.meaning ? hint(chosen.meaning) : nothing}`;
}

function entryRow(state: DebuggerState, entry: Finding): TemplateResult {
  const { turn, unit, player, text, cost } = entry;
  const grade = isDecision(entry) ? entry.grade : 'luck';
  const isCurrent = turn === state.turn && (unit === state.subject || !state.now.unit(unit));
  const visit = (): void => {
    state.goBefore(turn, unit);
    if (isDecision(entry) && isRanked(state)) return;
    state.keepFocus();
    state.choose({ tab: unit === null ? 'Bots' : 'Unit' });
  };
  const row = html`<button class="row" aria-current=${isCurrent} @click=${visit}>
    <small>${turn}</small>${dot(state, player)}<span>${text}</span>
    ${cost === undefined ? nothing : html`<b class="cost ${grade}" title=${grade}>${costFigure(cost)}</b>`}
  </button>`;
  return html`${row}${isDecision(entry) && isCurrent ? decisionActions(state, entry) : nothing}`;
}

function list(state: DebuggerState): unknown {
  const entries = entriesOf(state);
  const row = (entry: Finding): TemplateResult => entryRow(state, entry);
  const keys = html`They are marked on the scrubber, and <kbd>n</kbd> and <kbd>p</kbd> go through them.`;
  if (isRanked(state) && !state.review?.result) return nothing;
  if (entries.length === 0 && state.game.lacksRules) return nothing;
  if (entries.length === 0)
    return hint(
      `No ${disqualifications(state.host.recording).some(Boolean) ? 'other ' : ''}mistakes were found.`,
    );
  if (!isRanked(state)) return [paged(state, entries, row), hint(html`By turn. ${keys}`)];
  return html`<div class="list ranked">${entries.slice(0, state.top).map(row)}</div>
    ${entries.length > state.top ? action('Show more', () => state.choose({ top: state.top + TOP })) : nothing}
    ${hint(html`Costs are in ${costsOf(state.game).currency}. ${keys}`)}`;
}

function status({ game, review, host }: DebuggerState): unknown {
  const { start, end } = host.recording;
  if (game.lacksRules) return hint(NO_RULES.review);
  if (!game.review?.analyse || review?.result) return nothing;
  if (!review) return hint('The review starts when the match is over.');
  if (review.problem) return html`<p class="problem" role="alert">The review failed. ${review.problem}</p>`;
  return html`<div class="line">
    <small>Reviewing</small
    ><progress aria-label="The review" max=${end - start} value=${review.progress - start}></progress>
  </div>`;
}

export function reviewTab(state: DebuggerState): unknown {
  const { analysis, playerFilter, botFilter, filter, rows, top, turn, subject, isEditing } = state;
  const result = state.review?.result;
  const findings = (): unknown => [
    playerChips(state),
    result && habitList(state, result.summary),
    html`<div class="part" role="group" aria-label="Decisions">${listPicker(state)}${list(state)}</div>`,
    result && ledgers(state, result.summary),
  ];
  return [
    html`<div class="part">${failureList(state, true)}</div>`,
    status(state),
    result && courseOfMatch(state, result),
    guard([analysis, result, playerFilter, botFilter, filter, rows, top, turn, subject, isEditing], findings),
  ];
}
