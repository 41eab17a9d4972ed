// A referee with cg-brutaltester's command line and the habits of CodinGame's. Each turn, a bot reads the last bids and a
// prize, and prints `BID N`. The highest bid takes the prize. Flags such as `-quirk hang` make it misbehave.
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';

const flag = (name, usual) =>
  process.argv.includes(name) ? process.argv[process.argv.indexOf(name) + 1] : usual;
const [quirk, turns, limitMs] = [flag('-quirk'), Number(flag('-turns', 6)), Number(flag('-limit', 5000))];
const seed = (quirk === 'old-seed' ? flag('-d', '').slice('seed='.length) : flag('-seed')) || '777';

const players = [1, 2, 3, 4]
  .flatMap((seat) => flag(`-p${seat}`, []))
  .map((command) => {
    const [program, ...args] = command.split(' ');
    const child = spawn(program, args, { stdio: ['pipe', 'pipe', 'ignore'] });
    child.stdin.on('error', () => {});
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    return {
      child,
      lines,
      score: quirk === 'debts' ? -1000 : 0,
      bid: 0,
      isOut: false,
      outputs: [null],
      times: [],
    };
  });
console.log('Starting 1 match');
if (quirk === 'fail') throw new Error('no such league');
if (quirk === 'hang') await delay(600_000);
await delay(Number(flag('-startup', 0)));

const views = [];
const tooltips = [];
const addView = (frame) =>
  views.push(
    frame ? `KEY_FRAME ${views.length}\n${JSON.stringify(frame)}\n` : `INTERMEDIATE_FRAME ${views.length}\n`,
  );
addView({
  global: { entitymodule: { width: 1920, height: 1080 } },
  frame: { duration: 100, entitymodule: 'CR\nU1 1 v 1 w 100 h 100 f 65280' },
});
if (quirk === 'crowded') addView({ entitymodule: `CR${';R'.repeat(100_000)}` });

async function ask(player, input, count) {
  const started = performance.now();
  player.child.stdin.write(input);
  const late = delay(limitMs, {}, { ref: false });
  let output = '';
  for (let line = 0; line < count && output !== null; line++) {
    const { value } = await Promise.race([player.lines.next(), late]);
    output = value === undefined ? null : `${output}${value}\n`;
  }
  player.times.push(performance.now() - started);
  for (const each of players) each.outputs.push(each === player ? output : null);
  return output;
}

for (let turn = 1; turn <= turns && players.filter(({ isOut }) => !isOut).length > 1; turn++) {
  const prize = quirk === 'random' ? Math.random() : Number((BigInt(seed) * BigInt(turn)) % 9n) + 1;
  const bids = players.map(({ bid }) => bid).join(' ');
  const asked = players.filter(({ isOut }) => !isOut);
  for (const player of asked) {
    const seat = players.indexOf(player);
    const count = quirk === 'quiet-turn' && turn === 2 ? 0 : 1;
    const output = await ask(
      player,
      `${turn === 1 ? `${players.length} ${seat}\n` : ''}${bids}\n${prize} ${count}\n`,
      count,
    );
    const [, bid = count === 0 ? 0 : undefined] = /^BID (\d+)/.exec(output) ?? [];
    if (bid === undefined) {
      Object.assign(player, { isOut: true, score: -1 });
      tooltips.push({
        turn: views.length,
        event: seat,
        text: `$${seat} ${output === null ? 'timeout' : 'invalid bid'}!`,
      });
    }
    player.bid = Number(bid ?? 0);
    addView(player === asked.at(-1) && { entitymodule: `U1 1 x ${100 * turn}` });
  }
  const best = Math.max(...players.map(({ bid }) => bid));
  for (const player of players) if (!player.isOut && player.bid === best) player.score += Math.ceil(prize);
}

console.log(
  quirk === 'nonsense' ? 'null\nnull' : `${players.map(({ score }) => score).join('\n')}\nseed=${seed}`,
);
const bySeat = (key) => Object.fromEntries(players.map((player, seat) => [seat, player[key]]));
const log = {
  views,
  tooltips,
  outputs: bySeat('outputs'),
  scores: bySeat('score'),
  uinput: [`seed=${seed}\n`],
  agents: players.map((_, index) => ({ index })),
};
if (quirk !== 'no-log') writeFileSync(flag('-l'), JSON.stringify(log));
if (flag('-times'))
  writeFileSync(flag('-times'), JSON.stringify(players.flatMap(({ times }) => times.slice(1))));
for (const { child } of players) child.kill();
process.exit();
