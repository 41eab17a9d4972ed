import { html, nothing, type TemplateResult } from 'lit';
import { orderNumber } from '../../../engine/game/units.ts';
import { live } from 'lit/directives/live.js';
import { costsOf } from '../../../engine/analysis/review.ts';
import { costFigure } from '../../../engine/analysis/sentences.ts';
import { mainLine, stopsShort } from '../../../engine/replay/lines.ts';
import { playerName } from '../../../engine/replay/narrate.ts';
import { caseButton } from './decision-actions.ts';
import type { PlacedOrder } from './analysis.ts';
import { action, chip, dot, hint, section } from './parts.ts';
import type { DebuggerState } from './state.ts';
import { latestTurn } from './what-if.ts';

export function problem({ whatIf }: DebuggerState): unknown {
  return whatIf.problem ? html`<p class="problem" role="alert">${whatIf.problem}</p>` : nothing;
}

/** Picks a built-in bot for each player, and lets them play on from a turn: to the end, or with `canSteer` also for one turn. */
export function playOnRow(state: DebuggerState, turn: number, canSteer = false): unknown {
  const { whatIf, game, host } = state;
  const names = Object.keys(game.bots ?? {});
  if (names.length === 0) return nothing;
  const picker = (bot: string, player: number): TemplateResult =>
    html`<label>
      ${dot(state, player)}
      <select
        aria-label="The bot that plays on for ${playerName(mainLine(host.tree).recording, player)}"
        @change=${({ target }: Event) => (whatIf.bots[player] = (target as HTMLSelectElement).value)}
      >
        ${[...new Set([...names, bot])].map((name) => html`<option .selected=${live(name === bot)}>${name}</option>`)}
      </select>
    </label>`;
  const start = (): void => {
    state.keepFocus();
    void whatIf.playOn(turn);
  };
  const steer = (): void => {
    state.keepFocus();
    void whatIf.steerOn();
  };
  const next = html`<button
    class="action"
    title="The bots play one more turn, whose commands you can change (t)"
    @click=${steer}
  >
    One more turn
  </button>`;
  if (whatIf.progress === undefined)
    return html`<div class="line">
      ${whatIf.bots.map(picker)}<span class="line"
        >${canSteer ? next : nothing}${action('Play on', start)}</span
      >
    </div>`;
  return html`<div class="line">
    <progress
      aria-label="The bots are playing"
      max=${host.recording.header.rules.turns}
      value=${whatIf.progress}
    ></progress>
    ${action('Stop', () => whatIf.cancel())}
  </div>`;
}

/** What each command promised, counted from the one that the bot gave. */
export function reviewValues(state: DebuggerState, unit: number): Map<string, number> {
  const { turn, host } = state;
  const { branch } = host.line;
  // A unit's own change leaves its values as they were, and a friend's does not.
  const isOwnChange =
    branch?.turn === turn && [...branch.commands.keys()].every((number) => number === orderNumber(unit));
  const match = isOwnChange && state.reviewOf(branch.from.recording) ? branch.from.recording : host.recording;
  const choices =
    (host.clock.playing && !isOwnChange ? undefined : state.reviewOf(match)?.choicesOf(turn, unit)) ?? [];
  const given = match
    .turnAt(turn)
    ?.answers.flatMap(({ orders }) => orders)
    .find((one) => one.unit === unit);
  const zero = choices.find(({ command }) => command === given?.command)?.value ?? 0;
  return new Map(choices.map(({ command, value }) => [command, Math.round(100 * (value - zero)) / 100]));
}

function signed(value: number): string {
  return `${['−', '±', '+'][Math.sign(value) + 1]}${costFigure(Math.abs(value))}`;
}

export function valueBadge(values: ReadonlyMap<string, number>, command: string): unknown {
  const value = values.get(command);
  if (value === undefined) return nothing;
  return html`<small class=${value === Math.max(...values.values()) ? 'best' : ''}>${signed(value)}</small>`;
}

function commandPicker(state: DebuggerState, order: PlacedOrder): TemplateResult {
  const { game, now, turn, whatIf, host } = state;
  const unit = now.unit(order.unit);
  const choices = unit && game.explainer?.choices?.(unit, now.board, host.recording.header.rules);
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    whatIf.change(turn, order.unit, (event.target as HTMLFormElement).querySelector('input')!.value);
  };
  const field = html`<form class="line" @submit=${submit}>
    <input
      aria-label="Another command"
      placeholder="Another command"
      spellcheck="false"
      autocomplete="off"
      required
    />
    <button class="action">Try</button>
  </form>`;
  const values = reviewValues(state, order.unit);
  const button = (command: string): TemplateResult => {
    const value = values.get(command);
    // The value is the button's description, so that its name stays the command.
    const label =
      value === undefined
        ? command
        : html`${command}<span aria-hidden="true">${valueBadge(values, command)}</span>`;
    const title =
      value === undefined
        ? undefined
        : `${signed(value)} ${costsOf(game).currency}, by what the bot could know`;
    return chip(label, command === order.command, () => whatIf.change(turn, order.unit, command), title);
  };
  return html`<div class="choices">${(choices ?? game.commands ?? []).map(button)}</div>
    ${choices || !game.commands ? field : nothing}`;
}

export function whatIfSection(state: DebuggerState, order: PlacedOrder): TemplateResult {
  const { now, turn, host } = state;
  if (now.wasPlayed && !order.command) return section('What if', playOnRow(state, turn));
  const { unit, command } = order;
  const isJudged = state.review?.decisionOn(turn, unit) !== undefined;
  return section(
    'What if',
    [
      now.wasPlayed
        ? commandPicker(state, order)
        : hint('This turn was not played, but other bots can take over.'),
      host.line.branch ? nothing : problem(state),
      stopsShort(host.line) && latestTurn(host.line) === turn ? nothing : playOnRow(state, turn),
    ],
    now.wasPlayed && !isJudged ? caseButton(state, { turn, unit, expect: [command], avoid: [] }) : nothing,
  );
}
