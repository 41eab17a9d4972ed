import { clash } from '../../../../engine/games/clash/game.ts';

/** One match between two strategies, without a replay. */
export function duel(strategies, seed, rules = clash.rules) {
  const referee = clash.createReferee({ rules, seed: BigInt(seed) });
  while (!referee.over) {
    referee.begin();
    referee.resolve(strategies.map((decide, player) => decide(referee.view(player))));
  }
  return clash.judge(referee.board(), [null, null]);
}

/** Plays each seed from both sides. `lead` is the mean lead in robots at the end. */
export function series(makeBot, makeOpponent, { seeds, firstSeed = 1 }) {
  const tally = { wins: 0, draws: 0, losses: 0, lead: 0 };
  for (let seed = firstSeed; seed < firstSeed + seeds; seed++) {
    for (const side of [0, 1]) {
      const pair = [makeBot(), makeOpponent()];
      const { winner, stats } = duel(side === 0 ? pair : pair.reverse(), seed);
      tally[winner === null ? 'draws' : winner === side ? 'wins' : 'losses']++;
      tally.lead += (stats[side].robots - stats[1 - side].robots) / (2 * seeds);
    }
  }
  return tally;
}
