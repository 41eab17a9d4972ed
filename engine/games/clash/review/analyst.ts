import type { Analyst, LedgerEntry, Reviewer, Situation } from '../../../analysis/reviewer.ts';
import { EnemyModel } from '../bots/boss/enemy-model.ts';
import type { ClashBoard } from '../events.ts';
import { type ClashMatch, TurnFacts } from '../turn-facts.ts';
import { chanceOf, type Standing, standingOf } from './evaluation.ts';
import { endgameShare, expectFinish, isSpawnToCome, winChance } from './endgame.ts';
import { compareInWords, habitOf } from './explain.ts';
import { drawActions, viewOf, RADIUS, type TeamTurn, weighCommands } from './weigh.ts';
import {
  actionOf,
  type Actor,
  aimsAtFriend,
  isInBlast,
  Simulator,
  type Skirmish,
  skirmishAround,
} from './skirmish.ts';
import { CLASH_TAGS, tagCommands } from './tags.ts';

const CAUSES = { collision: 'collision', attack: 'attack', explosion: 'blast' };

/** What a side does to itself counts as taken, and not as dealt. */
function entriesOn(match: ClashMatch, turn: number): LedgerEntry[] {
  const facts = new TurnFacts(match, match.turnAt(turn)!);
  return [...facts.all('damage'), ...facts.all('death')].flatMap((event): LedgerEntry[] => {
    const { unit, by, cause } = event;
    const [suffered, done]: LedgerEntry['amounts'][] =
      event.type === 'damage'
        ? [{ taken: event.amount }, { dealt: event.amount }]
        : [{ deaths: 1 }, { kills: 1 }];
    if (cause === 'selfdestruction') return [{ unit, cause: 'self-destruction', amounts: suffered! }];
    if (facts.areFriends(unit, by)) return [{ unit, cause: `own ${CAUSES[cause]}`, amounts: suffered! }];
    return [
      { unit, cause: CAUSES[cause], amounts: suffered! },
      { unit: by, cause: CAUSES[cause], amounts: done! },
    ];
  });
}

function analyse(match: ClashMatch): Analyst<ClashBoard> {
  const { rules, board: firstBoard } = match.header;
  const simulator = new Simulator(firstBoard, rules);
  const { torus } = simulator;
  const models = [new EnemyModel(), new EnemyModel()];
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
      const finishes: TeamTurn['finishes'] = new WeakMap();
      turns.push(
        models.map((model, side) => ({
          simulator,
          rules,
          actors,
          draws: drawActions(model, viewOf(torus, actors, side), next, actors, actions),
          finishes,
        })),
      );
    }
    return turns[turn - match.start - 1]![player]!;
  };

  const skirmishOf = (situation: Situation<ClashBoard>): Skirmish =>
    skirmishAround(torus, teamTurn(situation).actors, situation, RADIUS);

  /** What the better command makes of the match, where that is more than the given one did. */
  const resultSaved = (situation: Situation<ClashBoard>, better: string): number | undefined => {
    if (situation.turn < rules.turns) return undefined;
    const choices = weighCommands(teamTurn(situation), situation, true);
    const [was = 1, is = 0] = [situation.command, better].map(
      (command) => choices[actionOf(command)]!.result,
    );
    return is > was ? is : undefined;
  };

  return {
    weigh: (situation) => weighCommands(teamTurn(situation), situation, false),
    weighAll: (situation) => weighCommands(teamTurn(situation), situation, true),
    explain(situation, better) {
      const skirmish = skirmishOf(situation);
      const action = actionOf(better);
      const { cell } = skirmish.actors[skirmish.self]!;
      const around = skirmish.actors.filter((other) => isInBlast(torus, cell, other.cell));
      return {
        text: compareInWords(simulator, skirmish, action, resultSaved(situation, better)),
        ...habitOf(torus, rules, skirmish, action),
        isCause: aimsAtFriend(torus, skirmish),
        key: JSON.stringify(around.sort((a, b) => a.id - b.id)),
      };
    },
    chance(board, position) {
      for (let next = match.start + standings.length; next <= position; next++)
        standings.push(standingOf(simulator.setUp(match.boardAt(next)), rules));
      const turnsLeft = Math.max(rules.turns - position, 0);
      const fitted = chanceOf(standings.slice(0, position - match.start + 1), turnsLeft);
      const field = simulator.setUp(board);
      const isWipedOut =
        !isSpawnToCome(rules, position + 1) && [0, 1].some((player) => field.teamOf(player).length === 0);
      // With more turns left, the fitted model predicts better.
      const share = isWipedOut ? 1 : turnsLeft > 1 ? 0 : endgameShare(turnsLeft);
      return share === 0
        ? fitted
        : (1 - share) * fitted + share * winChance(expectFinish(field, rules, turnsLeft));
    },
    entries: (turn) => entriesOn(match, turn),
  };
}

export const clashReviewer: Reviewer<ClashMatch, ClashBoard> = {
  currency: 'robots',
  grades: { inaccuracy: 0.1, mistake: 0.4, blunder: 0.7 },
  columns: ['dealt', 'taken', 'kills', 'deaths'],
  analyse,
  tags: CLASH_TAGS,
  tag: tagCommands,
};
