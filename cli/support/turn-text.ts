import { optionsOf, unitAtPlace } from '../../engine/analysis/options.ts';
import type { Recording } from '../../engine/game/game.ts';
import { isUnitId } from '../../engine/game/units.ts';
import { isDisqualification } from '../../engine/match/disqualification.ts';
import { logOf } from '../../engine/replay/bot-log.ts';
import { holdsInput } from '../../engine/replay/inputs.ts';
import { describeUnit, narrate, orderName, playerName, unitName } from '../../engine/replay/narrate.ts';
import { checkedTurn } from '../../engine/replay/recording.ts';
import { endsInFailure } from '../../engine/replay/summary.ts';
import type { Answer, Board } from '../../formats/replay/model.ts';
import { shortened } from '../../formats/text.ts';
import { table } from './terminal.ts';

export function indent(text: string): string {
  return text.trimEnd().replace(/^(?=.)/gm, '  ');
}

export function boardText(match: Recording, position: number): string {
  const board = match.boardAt(position);
  const rows = board.units.map((unit) => [unitName(match, unit), describeUnit(unit)]);
  return match.game.drawText?.(board) ?? table(rows);
}

function answerText(match: Recording, board: Board, answer: Answer, player: number, turn: number): string {
  if (!answer.asked && answer.orders.length === 0)
    return `${playerName(match, player, turn)} (player ${player}) is not asked.`;
  const rows = answer.orders.map(({ unit: id, command, message }) => {
    const unit = board.units.find((candidate) => candidate.id === id);
    const place = unit ? ` at ${shortened(unit.x)}, ${shortened(unit.y)}` : '';
    return [...(isUnitId(id) ? [orderName(match, board, id) + place] : []), command, message ?? ''];
  });
  const time = answer.micros === undefined ? '' : `, ${(answer.micros / 1000).toFixed(1)} ms`;
  const output = answer.input && answer.output ? `output:\n${indent(answer.output)}` : (answer.output ?? '');
  const badLines = logOf(answer).flatMap(({ text, problem }) =>
    problem ? `${text}\n${indent(problem)}` : [],
  );
  return [
    `${playerName(match, player, turn)} (player ${player}${time}${answer.asked ? '' : ', following its plan'}):`,
    answer.input && indent(`input:\n${indent(answer.input)}`),
    indent(answer.failure ?? (table(rows) || output)),
    answer.stderr && indent(`stderr:\n${indent(answer.stderr)}`),
    badLines.length > 0 && indent(`bad lines:\n${indent(badLines.join('\n'))}`),
  ]
    .filter(Boolean)
    .join('\n');
}

/** One turn for reading: the board that the bots answered, their commands, what came of them, and the board after. */
export function turnText(match: Recording, turn: number): string {
  const { answers } = checkedTurn(match, turn);
  const { phases } = match.game;
  const board = match.boardAt(turn - 1);
  // Beside a bot's input and answer, a contest's picture and its changes are noise.
  const showsBoard = !holdsInput(match);
  const told = narrate(match, turn).filter(({ event }) => showsBoard || !match.game.isMinor?.(event));
  const events = told.map(({ event, text }) => [
    isDisqualification(event) && endsInFailure(match) ? 'not played' : phases[event.phase]!,
    text,
  ]);
  return [
    showsBoard ? `Before turn ${turn}:\n${boardText(match, turn - 1)}` : `Turn ${turn}:`,
    ...answers.map((answer, player) => answerText(match, board, answer, player, turn)),
    `Events:\n${indent(table(events) || 'None.')}`,
    ...(showsBoard ? [`After turn ${turn}:\n${boardText(match, turn)}`] : []),
  ].join('\n\n');
}

export function turnJson(match: Recording, turn: number): object {
  const played = checkedTurn(match, turn);
  const options = played.answers.flatMap((answer, player) =>
    optionsOf(answer).map(({ place, command, score }) => ({
      player,
      unit: unitAtPlace(answer, place),
      command,
      score,
    })),
  );
  return { ...played, options, before: match.boardAt(turn - 1), board: match.boardAt(turn) };
}
