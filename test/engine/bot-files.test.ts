import { execFileSync } from 'node:child_process';
import { relative } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { clash } from '../../engine/games/clash/game.ts';
import { runWithin } from '../../engine/node/bots/clock.ts';
import { loadBot, loadEntry } from '../../engine/node/bots/load-bot.ts';
import { workspace } from '../support/cli.ts';
import { needs } from '../support/programs.ts';

function enter(files: Record<string, string>) {
  const { path } = workspace(files);
  const home = process.cwd();
  process.chdir(path('.'));
  onTestFinished(() => process.chdir(home));
  return path;
}

const filesOf = async (bot: string) =>
  (await loadBot(clash, bot)).files.map((file) => relative('.', file)).sort();

test.for(['go run .', 'sh -c "go run -race ./"', 'go run main.go plan.go'])(
  '%s is made of its package and those that it imports',
  async (bot, context) => {
    needs(context, 'go', 'sh');
    enter({
      'go.mod': 'module example/bot\n',
      'main.go': 'package main\nimport "example/bot/search"\n',
      'plan.go': 'package main\n',
      'plan_test.go': 'package main\n',
      'search/search.go': 'package search\n',
      'old/main.go': 'package main\n',
    });
    expect(await filesOf(bot)).toEqual(['main.go', 'plan.go', 'search/search.go']);
  },
);

test('cargo run is made of its manifest and modules', async () => {
  enter({ 'Cargo.toml': '', 'src/main.rs': 'mod plan;', 'src/plan.rs': '', 'src/old.rs': '' });
  expect(await filesOf('env cargo run --release')).toEqual(['Cargo.toml', 'src/main.rs', 'src/plan.rs']);
});

test(
  'java without a class path is made of the classes that it uses',
  { timeout: 60_000 },
  async (context) => {
    needs(context, 'java', 'javac');
    enter({
      'Player.java':
        'class Player { static class Move {} Object[] all = { new Plan(), new Move() }; } class Plan {} class Old {}',
    });
    execFileSync('javac', ['Player.java']);
    expect(await filesOf('java -Xmx1g Player')).toEqual(['Plan.class', 'Player$Move.class', 'Player.class']);
  },
);

test('an entry with too large a source is refused before it is searched', async () => {
  const path = enter({ 'bot.py': '#'.repeat(17 * 2 ** 20) });
  const sandbox = { own: [path('bot.py')], hidden: [] };
  await expect(loadEntry(clash, { source: 'bot.py', sandbox })).rejects.toThrow('of sources');
});

test('a regular expression that would take hours is stopped', () => {
  expect(runWithin(50, () => /(a+)+b/.test('a'.repeat(60)))).toBeUndefined();
  expect(runWithin(5000, () => 'done')).toBe('done');
});
