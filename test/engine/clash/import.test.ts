import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { clash } from '../../../engine/games/clash/game.ts';
import { boardAt } from '../../../engine/replay/board-at.ts';
import { loadReplay } from '../../../engine/replay/load.ts';
import { disqualifications } from '../../../engine/match/disqualification.ts';
import { verifyReplay } from '../../../engine/replay/verify.ts';
import { writeReplay } from '../../../formats/replay/write.ts';
import { asDemo, asLocalRun, asSiteDownload } from '../../support/codingame.ts';
import { played, recordingOf, scriptedBot } from '../../support/matches.ts';
import { fullReference } from '../../support/reference.ts';

const match = await played({ bots: ['random', 'hunter'], seed: -7 });
const load = (file: unknown) =>
  loadReplay(Buffer.from(typeof file === 'string' ? file : JSON.stringify(file)));
const cells = (replay, position: number) =>
  boardAt(replay, position)
    .units.map(({ x, y, player, hp }) => [x, y, player, hp].join())
    .sort();

function expectSameBoards(imported, original) {
  expect(imported.turns).toHaveLength(original.turns.length);
  for (const { turn } of original.turns) expect(cells(imported, turn)).toEqual(cells(original, turn));
  expect(verifyReplay(clash, recordingOf(imported))).toBeNull();
}

const published = fullReference('clash/codingame-replay.json.gz');
if (published) {
  test('the published demo imports whole, into at most 7,500 bytes', async () => {
    const replay = await loadReplay(readFileSync(published));
    expect(replay.turns.flatMap(({ answers }) => answers.flatMap(({ orders }) => orders))).toHaveLength(2910);
    // The demo's own scoreboard is a second witness, except on turns with a spawn, where it lags behind.
    const scoreboard = new Map<string, string>();
    const disputed: number[] = [];
    JSON.parse(gunzipSync(readFileSync(published)).toString()).views.forEach(
      (view: string, frame: number) => {
        for (const [, id, label] of view.matchAll(/\b(229|230|233|234) [\d.]+ [^;]*?T '([^']*)'/g))
          scoreboard.set(id, label);
        if (frame % 2 === 1 || frame % 10 === 0) return;
        const stats = [0, 1].map((player) => clash.stats(boardAt(replay, frame / 2) as never, player));
        const ours = stats.flatMap(({ robots, hp }) => [`Robots: ${robots}`, `HP: ${hp}`]);
        const theirs = ['229', '230', '233', '234'].map((id) => scoreboard.get(id));
        if (ours.join() !== theirs.join()) disputed.push(frame / 2);
      },
    );
    // There it shows 92 HP for robots whose own labels, which the import checks one by one, add up to 100.
    expect(disputed).toEqual([57, 58]);
    expect(replay.result).toMatchObject({ winner: 1, scores: [1500069, 1800073] });
    expect(verifyReplay(clash, recordingOf(replay))).toBeNull();
    expect(writeReplay(replay).length).toBeLessThanOrEqual(7500);
  });
}

test('a demo is read from its drawing, with an action order that gives the HP shown', async () => {
  const crowded = await played({
    bots: ['random', 'random:seed=2'],
    rules: { spawnRounds: 10, spawnEvery: 1, turns: 30 },
  });
  const imported = await load(asDemo(crowded));
  expectSameBoards(imported, crowded);
  expect(imported.header).toMatchObject({ chance: 'recorded', orderKnown: false, rules: { turns: 30 } });
  const isShuffled = ({ orders }) => orders.some(({ unit }, place) => unit < orders[place - 1]?.unit);
  expect(imported.turns.some(({ answers }) => answers.some(isShuffled))).toBe(true);
});

test.each([
  ['as JavaScript', (json: string) => Buffer.from(`export const demo = ${json};\n`)],
  ['gzipped', (json: string) => gzipSync(json)],
  ['in UTF-16', (json: string) => Buffer.from(`\ufeff${json}`, 'utf16le')],
])('a demo %s reads the same', async (_, save) => {
  expect((await loadReplay(save(JSON.stringify(asDemo(match))))).result?.scores).toEqual(
    match.result?.scores,
  );
});

test.each([
  ['local run', asLocalRun(match)],
  ['local run without a drawing', { ...asLocalRun(match), views: [] }],
  ['site download', asSiteDownload(match)],
  ['older site download', { success: asSiteDownload(match) }],
  ['download in gameResult', { gameResult: asSiteDownload(match) }],
  ['download in both wrappers', { success: { gameResult: asSiteDownload(match) } }],
])('a %s is played again from its seed, to the same digest', async (_, file) => {
  const imported = await load(file);
  expect(imported.result).toEqual(match.result);
  expect(imported.header).toMatchObject({
    seed: '-7',
    orderKnown: true,
    players: [{ name: 'random' }, { name: 'hunter' }],
  });
  expect(imported.turns[4].answers[0].stderr).toBe('log of turn 5\n');
});

test("without the opponent's output, a download is read from its drawing", async () => {
  const file = asSiteDownload(match);
  for (const frame of file.frames) if (frame.agentId === 1) delete frame.stdout;
  const imported = await load(file);
  expectSameBoards(imported, match);
  expect(imported.turns.map(({ answers }) => answers.map(({ stderr }) => stderr))).toEqual(
    match.turns.map(({ turn }) => Array(2).fill(`log of turn ${turn}\n`)),
  );
});

test('long logs are trimmed alike, whichever way a match is recovered', async () => {
  const file = asSiteDownload(match);
  for (const frame of file.frames) if (frame.agentId === 0) frame.stderr = 'a line of a log\n'.repeat(3000);
  const lastLog = async (changes: object) =>
    (await load({ ...file, ...changes })).turns[98].answers[0].stderr;
  const drawn = await lastLog({ refereeInput: '' });
  expect(drawn).toContain('characters left out');
  expect(drawn).toBe(await lastLog({}));
});

test('the output of a bot that timed out is not applied', async () => {
  const late = scriptedBot(({ turn, lineCount }) => Array(turn === 10 ? 0 : lineCount).fill('MOVE UP'));
  const cut = await played({ bots: ['hunter', late] });
  const file = asLocalRun(cut);
  file.outputs[1][20] = 'MOVE UP\n'.repeat(cut.turns[9].answers[1].orders.length);
  file.summaries[20] = '¤RED¤$1 timeout!§RED§';
  for (const imported of [await load(file), await load(asDemo(cut))]) {
    expectSameBoards(imported, cut);
    expect(disqualifications(imported)).toMatchObject([null, { reason: 'timeout', turn: 10 }]);
  }
  expect(disqualifications(await load(file))[1]?.detail).toContain('"scripted timeout!"');
});

test('a turn that breaks the rules is named', async () => {
  for (const file of [asDemo(match), asLocalRun(match)]) {
    file.views[60] = file.views[60].replace(/ T \d+/, ' T 77');
    await expect(load(file)).rejects.toThrow(
      /does not follow the rules of Clash of Bots on turn 30: .*77 HP/,
    );
  }
});

test.each([
  [{ views: ['KEY_FRAME 0\n{"global":{},"frame":{"entitymodule":"CS\\nU1 1 v 0"}}'], agents: [{}, {}] }, []],
  [
    { views: [], outputs: { 0: [null, '3 4\n'], 1: [null, null, 'WAIT\n'] }, uinput: ['seed=1'] },
    ['3 4', 'WAIT'],
  ],
])('%j opens as another game', async (file, outputs) => {
  const { header, turns } = await load(file);
  expect(header.game).toBe('drawn-codingame');
  expect(turns.flatMap(({ answers }) => answers.flatMap(({ output }) => output ?? []))).toEqual(outputs);
});

test.each([
  [{ name: 'a package' }, /neither the "views" nor the "frames"/],
  ['{"views": ["KEY_FRAME', /cut short/],
])('%j is refused', async (file, message) => {
  await expect(load(file)).rejects.toThrow(message);
});
