import type { Analyst, Choice, Harm, Reviewer, Situation } from '../../../analysis/reviewer.ts';
import { unitOn } from '../../../game/units.ts';
import { ATTACK_NAMES, heroOf, type RogueBoard, TYPE_NAMES } from '../board.ts';
import { answerFor } from '../bots/line.ts';
import { Dungeon } from '../dungeon.ts';
import { rogueExplainer } from '../explainer.ts';
import { commandOf, orderOf } from '../orders.ts';
import { explainDrop } from './explain.ts';
import { lineOf, Reach, rejoin, type RogueMatch, search } from './reach.ts';

/** For each what-if button, whose user is waiting. */
const WHAT_IF_NODES = 20_000;

function harmsOn(match: RogueMatch, turn: number): Harm[] {
  const board = match.boardAt(turn - 1);
  const { events } = match.turnAt(turn)!;
  const isKill = events.some(({ type }) => type === 'kill');
  const isDeath = events.some((event) => event.type === 'end' && event.outcome === 'died');
  const lastHit = events.findLast(({ type }) => type === 'hit');
  return events.flatMap((event) => {
    if (event.type !== 'attack' && event.type !== 'hit') return [];
    const { target: unit, unit: by, damage } = event;
    return event.type === 'attack'
      ? { unit, by, damage, cause: ATTACK_NAMES[event.attack] ?? 'attack', isFatal: isKill }
      : {
          unit,
          by,
          damage,
          cause: TYPE_NAMES[unitOn(board, by).type]!,
          isFatal: isDeath && event === lastHit,
        };
  });
}

function analyse(match: RogueMatch): Analyst<RogueBoard> {
  const { rules } = match.header;
  let found: Reach | undefined;
  const reach = (): Reach => (found ??= new Reach(match));

  const weigh = ({ turn, command }: Situation<RogueBoard>): Choice[] => {
    const { score, orders } = reach().at(turn - 1);
    if (!orders[0]) return [];
    const given = { command, value: reach().at(turn).score };
    return given.value < score ? [given, { command: commandOf(orders[0]), value: score }] : [given];
  };

  return {
    weigh,
    weighAll(situation) {
      const { turn, board, command } = situation;
      const dungeon = new Dungeon(board, rules, turn - 1);
      const known = reach().at(turn - 1);
      const stateAfter = (line: string): string => JSON.stringify(dungeon.play(dungeon.start, orderOf(line)));
      const weighed = new Map(weigh(situation).map((choice) => [stateAfter(choice.command), choice.value]));
      return [...new Set([command, ...rogueExplainer.choices!(heroOf(board), board, rules)])].map(
        (choice) => {
          const next = new Dungeon(dungeon.board(dungeon.play(dungeon.start, orderOf(choice))), rules, turn);
          const value =
            weighed.get(stateAfter(choice)) ?? search(next, WHAT_IF_NODES, rejoin(next, known)).score;
          return { command: choice, value };
        },
      );
    },
    explain: ({ turn, command }) =>
      explainDrop(
        reach().dungeonAt(turn - 1),
        orderOf(command),
        reach().at(turn - 1),
        reach().at(turn).score,
      ),
    reach: (position) => (position > reach().last ? 0 : reach().at(position).score),
    lastChance() {
      for (let position = reach().last; position >= match.start; position--) {
        const { score, orders } = reach().at(position);
        if (orders.length === 0) continue;
        const dungeon = reach().dungeonAt(position);
        return { turn: position + 1, plan: answerFor(dungeon, lineOf(dungeon, orders)), score };
      }
      return null;
    },
    harms: (turn) => harmsOn(match, turn),
  };
}

export const rogueReviewer: Reviewer<RogueMatch, RogueBoard> = {
  currency: 'points',
  grades: { inaccuracy: 5, mistake: 30, blunder: 100 },
  analyse,
};
