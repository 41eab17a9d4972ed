import { sameValue } from '../../../../formats/canonical-json.ts';
import type { Analyst, Harm, Reviewer, Situation } from '../../../analysis/reviewer.ts';
import type { ClashBoard } from '../events.ts';
import { type ClashMatch, TurnFacts } from '../turn-facts.ts';
import { chanceOf, type Standing, standingOf } from './chance.ts';
import { compareInWords } from './explain.ts';
import { Forecaster } from './forecast.ts';
import { habitOf } from './habit.ts';
import { type Actor, Sandbox } from './sandbox.ts';
import { actionOf, aimsAtFriend, isInBlast, type Skirmish, skirmishAround } from './skirmish.ts';
import { RADIUS, type TeamTurn, weighCommands } from './weigh.ts';

const CAUSES = { collision: 'collision', attack: 'attack', explosion: 'blast' };

function harmsOn(match: ClashMatch, turn: number): Harm[] {
  const facts = new TurnFacts(match, match.turnAt(turn)!);
  const causeOf = (unit: number, by: number, cause: keyof typeof CAUSES): string =>
    facts.areFriends(unit, by) ? `own ${CAUSES[cause]}` : CAUSES[cause];
  const hits = facts.all('damage').map(({ unit, by, cause, amount }) => {
    return { unit, by, cause: causeOf(unit, by, cause), damage: amount, isFatal: false };
  });
  const deaths = facts.all('death').map(({ unit, by, cause }) => {
    const named = cause === 'selfdestruction' ? 'self-destruction' : causeOf(unit, by, cause);
    return { unit, by, cause: named, damage: 0, isFatal: true };
  });
  return [...hits, ...deaths];
}

function analyse(match: ClashMatch): Analyst<ClashBoard> {
  const { rules, board: firstBoard } = match.header;
  const sandbox = new Sandbox(firstBoard, rules);
  const { torus } = sandbox;
  const forecasters = [0, 1].map((player) => new Forecaster(torus, player));
  const turns: TeamTurn[][] = [];
  const standings: Standing[] = [];

  /** A team's forecast rests on all earlier turns, so they are gone through in order. */
  const teamTurn = ({ turn, player }: Situation<ClashBoard>): TeamTurn => {
    for (let next = match.start + turns.length + 1; next <= turn; next++) {
      const orders = match.turnAt(next)!.answers.flatMap((answer) => answer.orders);
      const ranks = new Map(orders.map(({ unit }, rank) => [unit, rank]));
      const actors: Actor[] = match
        .boardAt(next - 1)
        .units.map(({ id, player, x, y, hp }) => ({ id, player, cell: torus.cell(x, y), hp }))
        .sort((a, b) => (ranks.get(a.id) ?? 0) - (ranks.get(b.id) ?? 0));
      const actions = actors.map(({ id }) => actionOf(orders[ranks.get(id) ?? -1]?.command));
      turns.push(
        forecasters.map((own) => ({ sandbox, rules, actors, draws: own.next(next, actors, actions) })),
      );
    }
    return turns[turn - match.start - 1]![player]!;
  };

  const skirmishOf = (situation: Situation<ClashBoard>): Skirmish =>
    skirmishAround(torus, teamTurn(situation).actors, situation, RADIUS);

  return {
    weigh: (situation) => weighCommands(teamTurn(situation), situation, false),
    weighAll: (situation) => weighCommands(teamTurn(situation), situation, true),
    hurtsOwnSide: (situation) => aimsAtFriend(torus, skirmishOf(situation)),
    isStandoff(situation) {
      const before = { ...situation, turn: situation.turn - 1 };
      const { cell } = teamTurn(situation).actors.find(({ id }) => id === situation.unit)!;
      const around = (when: Situation<ClashBoard>): Actor[] =>
        teamTurn(when)
          .actors.filter((other) => isInBlast(torus, cell, other.cell))
          .sort((a, b) => a.id - b.id);
      return sameValue(around(before), around(situation));
    },
    explain(situation, better) {
      const skirmish = skirmishOf(situation);
      const action = actionOf(better);
      return {
        text: compareInWords(sandbox, skirmish, action, better),
        ...habitOf(torus, rules, skirmish, action),
      };
    },
    chance(_, position) {
      for (let next = match.start + standings.length; next <= position; next++)
        standings.push(standingOf(sandbox.setUp(match.boardAt(next)), rules));
      return chanceOf(standings.slice(0, position - match.start + 1), Math.max(rules.turns - position, 0));
    },
    harms: (turn) => harmsOn(match, turn),
  };
}

export const clashReviewer: Reviewer<ClashMatch, ClashBoard> = {
  currency: 'robots',
  grades: { inaccuracy: 0.1, mistake: 0.4, blunder: 0.7 },
  analyse,
};
