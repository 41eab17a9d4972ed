import { expect, test } from 'vitest';
import { clash, playMatch } from '../../entries/botreel.ts';

const play = (bot) =>
  playMatch({ game: clash, bots: [bot, 'author'], seed: 1, rules: { turns: 9 } }).finish();
const guards = (input: string) => Array(parseInt(input)).fill('GUARD');

test.for([guards, async (input: string) => guards(input).join('\n')])(
  'a function plays as a bot',
  async (bot) => {
    expect((await play(bot)).result?.digest).toBe((await play('guard')).result?.digest);
  },
);

test('a function that throws is disqualified with its error', async () => {
  const { result, turns } = await play(() => {
    throw new Error('no plan');
  });
  expect(result?.winner).toBe(1);
  expect(JSON.stringify([result, turns])).toContain('It threw Error: no plan');
});

test.for([undefined, {}, Promise.resolve()])('%s is refused as a bot', (bot) => {
  expect(() => play(bot)).toThrow('Bot 0 must be');
});
