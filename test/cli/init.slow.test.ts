import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { needs } from '../support/programs.ts';

const LANGUAGES = {
  python: ['python3'],
  cpp: ['g++'],
  java: ['javac'],
  rust: ['rustc'],
  javascript: [],
  typescript: [],
};

async function starter(game: string, language: string) {
  const space = workspace();
  expect((await space.run('init', game, '--language', language)).code).toBe(0);
  return { ...space, file: readdirSync(space.dir)[0] };
}

for (const [language, programs] of Object.entries(LANGUAGES)) {
  test(`the ${language} starter for Clash of Bots plays exactly as brawler does`, async (context) => {
    needs(context, ...programs);
    const { json, file } = await starter('clash', language);
    const mine = await json('play', 'clash', file, 'hunter', '--seed', '7', '--time-scale', '40');
    expect(mine.digest).toBe((await json('play', 'clash', 'brawler', 'hunter', '--seed', '7')).digest);
  });

  test(`the ${language} starter for Roguelike wins the first map`, async (context) => {
    needs(context, ...programs);
    const { json, file } = await starter('roguelike', language);
    const result = await json('play', 'roguelike', file, '--map', 'first-walk', '--time-scale', '40');
    expect(result.outcome).toBe('escaped');
  });
}

test('init overwrites nothing', async () => {
  const { run, path } = workspace({ 'bot.py': 'mine' });
  expect(await run('init', 'clash', '--language', 'python')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/would overwrite bot.py/),
  });
  expect(readFileSync(path('bot.py'), 'utf8')).toBe('mine');
});
