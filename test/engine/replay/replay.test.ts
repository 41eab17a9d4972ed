import { expect, test } from 'vitest';
import { clash } from '../../../engine/games/clash/game.ts';
import { boardAt } from '../../../engine/replay/board-at.ts';
import { playMatch } from '../../../engine/match/play.ts';
import { cutClip } from '../../../engine/replay/clip.ts';
import { diffReplays } from '../../../engine/replay/diff.ts';
import { forkMatch } from '../../../engine/replay/fork.ts';
import { inputCaveats, Inputs } from '../../../engine/replay/inputs.ts';
import { verifyReplay } from '../../../engine/replay/verify.ts';
import { roguelike } from '../../../engine/games/roguelike/game.ts';
import { readReplay } from '../../../formats/replay/read.ts';
import { writeReplay } from '../../../formats/replay/write.ts';
import { plain, played, recordingOf, scriptedBot } from '../../support/matches.ts';

const match = await played({ bots: ['hunter', 'author'] });

function tampered(change: (replay) => unknown) {
  const copy = structuredClone(plain(match));
  change(copy);
  return recordingOf(readReplay(writeReplay(copy)));
}

const firstHit = (replay) => replay.turns[39].events.find(({ type }) => type === 'damage');

test('verify names the first turn that disagrees with the rules', () => {
  expect(verifyReplay(clash, match)).toBeNull();
  expect(
    verifyReplay(
      clash,
      tampered((replay) => firstHit(replay).absorbed++),
    ),
  ).toMatchObject({ turn: 40 });
  expect(
    verifyReplay(
      clash,
      tampered((replay) => (replay.header.seed = '2')),
    ),
  ).toMatchObject({ turn: 0, text: expect.stringMatching(/seed/) });
  expect(
    verifyReplay(
      clash,
      tampered(({ result }) => (result.winner = null)),
    ),
  ).toMatchObject({ text: expect.stringMatching(/result/) });
});

test('verify tells an older rule from damage', () => {
  const older = tampered((replay) => [(replay.header.revision = 0), firstHit(replay).absorbed++]);
  expect(verifyReplay(clash, older)?.text).toMatch(/revision 0 .* need not be damaged/);
});

test('an event that cannot have happened is damage at its turn', () => {
  expect(() => tampered((replay) => (firstHit(replay).unit = 9999))).toThrow(/damaged at turn 40: unit 9999/);
});

test('a clip stands alone, verifies, and says what history it lacks', () => {
  const clip = recordingOf(readReplay(writeReplay(cutClip(match, 33, 47))));
  expect(verifyReplay(clash, clip)).toBeNull();
  expect(boardAt(clip, 47)).toEqual(match.boardAt(47));
  expect(new Inputs(clash, clip).on(40, 1)).toBe(new Inputs(clash, match).on(40, 1));
  expect(inputCaveats(clip.header)).toEqual([expect.stringMatching(/starts after turn 32/)]);
  expect(diffReplays(match, clip)).toMatchObject({ cause: 'length' });
});

test('a fork of a clip keeps the recorded chance, and plays on to the end', async () => {
  const brawl = await played({ bots: ['brawler', 'author'] });
  const fork = await forkMatch({
    game: clash,
    replay: recordingOf(cutClip(brawl, 33, 60)),
    turn: 35,
    bots: ['brawler', 'author'],
  }).finish();
  expect(boardAt(fork, 60)).toEqual(brawl.boardAt(60));
  expect([fork.turns.at(-1)?.turn, verifyReplay(clash, recordingOf(fork))]).toEqual([100, null]);
});

test('the input of the turn on which a bot failed can be reconstructed', async () => {
  let sent = '';
  const failing = scriptedBot((question) => {
    sent = question.input();
    return question.turn === 17 ? [] : Array(question.lineCount).fill('MOVE UP');
  });
  expect(new Inputs(clash, await played({ bots: ['hunter', failing] })).on(17, 1)).toBe(sent);
});

test('in a fork, a plan under way goes on only if the new bot gave that same plan', async () => {
  const stage = roguelike.stages?.named?.['first-walk'];
  const walk = await played({ game: roguelike, bots: ['walker'], stage });
  const [{ command }] = walk.turns[0].answers[0].orders;
  const askedAfterFork = async (line: string) => {
    const fork = await forkMatch({
      game: roguelike,
      replay: walk,
      turn: 3,
      bots: [scriptedBot(() => [line])],
    }).finish();
    return fork.turns[3].answers[0].asked;
  };
  expect([await askedAfterFork(command), await askedAfterFork(`${command};MOVE 1 1`)]).toEqual([false, true]);
});

test('turns can be used as they happen, and leaving early stops the bots', async () => {
  let closed = false;
  const bot = {
    name: 'tidy',
    start: () => ({
      ask: ({ lineCount }) => ({ lines: Array(lineCount).fill('GUARD') }),
      close: () => void (closed = true),
    }),
  };
  const running = playMatch({ game: clash, bots: [bot, 'guard'] });
  for await (const { turn } of running) if (turn === 3) break;
  expect([closed, running.replay.turns.length, running.replay.result]).toEqual([true, 3, null]);
});
