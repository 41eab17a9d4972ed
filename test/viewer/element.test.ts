import { expect, test } from 'vitest';
import { cutClip } from '../../engine/replay/clip.ts';
import { withoutAnnex } from '../../formats/replay/annex.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import type { BotreelPlayer } from '../../viewer/player/element.ts';
import { useBrowser } from '../support/browser.ts';
import { embed, match, play, playerOn, playToEnd, scripted } from './support.ts';
import { recordingOf } from '../support/matches.ts';

const open = useBrowser();

async function openPlayer(attributes: string, files = {}, options = {}) {
  const page = await open(await embed(`<botreel-player ${attributes}></botreel-player>`, files), options);
  return { page, player: playerOn(page) };
}

const state = ({ turn, turnCount, playing, speed, selected }: BotreelPlayer) => ({
  turn,
  turnCount,
  playing,
  speed,
  selected,
});

test('attributes set where it starts', async () => {
  const { page, player } = await openPlayer('src="match.reel" turn="12" speed="2" unit="3" no-controls');
  expect(await player.run(state)).toEqual({
    turn: 12,
    turnCount: 100,
    playing: false,
    speed: 2,
    selected: 3,
  });
  expect(await player.part('controls').count()).toBe(0);
  await player.run((element) => (element.setAttribute('turn', '20.5'), element.setAttribute('speed', '99')));
  expect(await player.run(state)).toMatchObject({ turn: 20.5, speed: 16 });
  expect(page.problems).toEqual([]);
});

test('nonsense in attributes and calls changes nothing', async () => {
  const { page, player } = await openPlayer(
    'src="match.reel" turn="x" turns="some" speed="fast" unit="" theme="pink"',
  );
  await player.run(
    (element) => (element.seek(NaN), element.seek(undefined), element.step(NaN), (element.speed = -1)),
  );
  expect(await player.run(state)).toEqual({
    turn: 0,
    turnCount: 100,
    playing: false,
    speed: 1,
    selected: null,
  });
  expect(await player.run((element) => (element.seek(1e9), element.turn))).toBe(100);
  expect(page.problems).toEqual([]);
});

test('load() takes bytes, and the events tell what happens', async () => {
  const { player } = await openPlayer('');
  const events = await player.run(async (element) => {
    const seen: string[] = [];
    for (const type of ['load', 'error', 'play', 'pause', 'ended', 'turnchange', 'unitselect']) {
      element.addEventListener(type, ({ detail }: CustomEvent) =>
        seen.push(`${type} ${JSON.stringify(detail)}`),
      );
    }
    await element.load(await (await fetch('match.reel')).arrayBuffer());
    element.seek(99.9);
    element.select(2);
    element.play();
    await new Promise((resolve) => element.addEventListener('ended', resolve));
    return seen;
  });
  expect(events).toEqual([
    'load null',
    'turnchange {"turn":99.9}',
    'unitselect {"id":2}',
    'play null',
    'turnchange {"turn":100}',
    'pause null',
    'ended null',
  ]);
});

test('load() does not mind what becomes of the bytes afterwards', async () => {
  const { player } = await openPlayer('');
  const outcome = await player.run(async (element) => {
    const bytes = new Uint8Array(await (await fetch('match.reel')).arrayBuffer());
    const loaded = element.load(bytes);
    bytes.fill(0);
    await loaded;
    return [element.error, element.turnCount];
  });
  expect(outcome).toEqual([null, 100]);
});

test('calls made before loading count, and the last src wins', async () => {
  const { player } = await openPlayer('', { 'clip.reel': writeReplay(cutClip(recordingOf(match), 11, 20)) });
  const result = await player.run(async (element) => {
    element.src = 'match.reel';
    const first = element.ready;
    element.src = 'clip.reel';
    element.seek(14);
    element.step(2);
    await first;
    await element.ready;
    return [element.turn, element.turnCount, (element.seek(0), element.turn)];
  });
  expect(result).toEqual([16, 20, 10]);
});

test('pause() just after a new src holds autoplay back', async () => {
  const { player } = await openPlayer('src="match.reel" autoplay');
  await player.run((element) => ((element.src = 'match.reel?again'), element.pause()));
  expect(await player.run(state)).toMatchObject({ turn: 0, playing: false });
});

test('turns limits it to a range, and loop starts that again', async () => {
  const { player } = await openPlayer('src="match.reel" turns="10-12" speed="16"');
  expect(await player.run((element) => element.turn)).toBe(9);
  expect(await player.run(playToEnd)).toBe(12);
  expect(await player.part('ending').count()).toBe(0);
  const laps = await player.run(
    (element) =>
      new Promise((resolve) => {
        let ends = 0;
        element.loop = true;
        element.addEventListener(
          'turnchange',
          () => element.turn === 12 && ++ends === 2 && resolve(element.playing),
        );
        element.play();
      }),
  );
  expect(laps).toBe(true);
});

test('the buttons step by turn and by phase, both ways', async () => {
  const { player } = await openPlayer('src="match.reel" turn="10"');
  for (const [name, turn] of Object.entries({
    'Next turn': 11,
    'Previous phase': 10.75,
    'Previous turn': 10,
    'Next phase': 10.25,
  })) {
    await player.button(name).click();
    expect(await player.turn()).toBe(turn);
  }
  await player.element.getByLabel('Speed').selectOption('0.25');
  await player.button('Play').click();
  expect(await player.run(state)).toMatchObject({ playing: true, speed: 0.25 });
  await player.button('Fullscreen').click();
  await expect.poll(() => player.run((element) => document.fullscreenElement === element)).toBe(true);
});

test("the panels show each player's name, robots and HP", async () => {
  const { player } = await openPlayer('src="match.reel" turn="100"');
  await player.run(() => {});
  const panels = await player.part('panel').allTextContents();
  expect(panels.map((text) => text.trim().split(/\s+/).join(' '))).toEqual(
    match.result!.stats.map(
      ({ robots, hp }, index) => `${match.header.players[index].name} Robots ${robots} HP ${hp}`,
    ),
  );
});

test('selecting a unit shows its own message for this turn, as text', async () => {
  const talker = scripted('<img src=x>', (turn, index) => `GUARD <b>${turn}.${index}</b>`);
  const replay = await play({ bots: [talker, 'guard'], rules: { turns: 4 } });
  const { page, player } = await openPlayer('src="talk.reel" turn="3"', { 'talk.reel': writeReplay(replay) });
  await player.run(() => {});
  for (const { unit, message } of replay.turns[2].answers[0].orders) {
    const { x, y } = replay.header.board.units.find(({ id }) => id === unit)!;
    const cell = (await player.board.boundingBox())!.width / 15.6;
    await player.board.click({ position: { x: (x + 0.8) * cell, y: (y + 0.8) * cell } });
    expect(await player.run((element) => element.selected)).toBe(unit);
    expect(await player.part('unit').locator('q').textContent()).toBe(message);
  }
  expect(await player.part('name').first().textContent()).toBe('<img src=x>');
  expect(page.problems).toEqual([]);
});

test('the end screen tells of a disqualification', async () => {
  const replay = await play({ bots: [scripted('mine', (turn) => (turn < 3 ? 'GUARD' : 'JUMP')), 'author'] });
  const { player } = await openPlayer('src="out.reel" turn="3"', { 'out.reel': writeReplay(replay) });
  expect(await player.part('ending').textContent()).toMatch(
    /author wins.*Disqualified: mine gave an invalid command on turn 3.*JUMP/s,
  );
  await player.button('Show the board').click();
  expect(await player.part('ending').count()).toBe(0);

  const published = await openPlayer('src="out.reel" turn="3"', {
    'out.reel': writeReplay(withoutAnnex(replay)),
  });
  expect((await published.player.part('ending').textContent())!.match(/invalid command/g)).toHaveLength(1);
});

test('a clip has no end screen', async () => {
  const { player } = await openPlayer('src="c.reel" turn="12"', {
    'c.reel': writeReplay(cutClip(recordingOf(match), 10, 12)),
  });
  expect(await player.run(state)).toMatchObject({ turn: 12, turnCount: 12 });
  expect(await player.part('ending').count()).toBe(0);
});

test('without controls, a click plays, a tap pauses, and the selection stays', async () => {
  const { player } = await openPlayer(
    'src="match.reel" unit="3" speed="0.25" no-controls',
    {},
    { hasTouch: true },
  );
  await player.run(state);
  await player.board.click();
  expect(await player.run(state)).toMatchObject({ playing: true, selected: 3 });
  await player.board.tap();
  expect(await player.run(state)).toMatchObject({ playing: false, selected: 3 });
});

test('turns that cannot be followed get a warning in the console', async () => {
  const page = await open();
  const warnings: string[] = [];
  page.on('console', (message) => message.text().startsWith('botreel') && warnings.push(message.text()));
  await page.goto(await embed('<botreel-player src="match.reel" turns="some"></botreel-player>'));
  for (const turns of ['1-100', '-30', '10-', '200-300', '30-10']) {
    await playerOn(page).run((element, text) => element.setAttribute('turns', text), turns);
  }
  await expect
    .poll(() => warnings)
    .toEqual([
      expect.stringContaining('turns="some" is ignored'),
      expect.stringContaining('"200-300" reaches outside the replay, which has turns 1 to 100'),
      expect.stringContaining('"30-10" runs backwards'),
    ]);
});

test('notes and highlights are listed, and can be played alone', async () => {
  const captions = [{ from: 3, to: 4, title: 'An opening' }];
  const files = { 'c.reel': writeReplay({ ...match, header: { ...match.header, captions } }) };
  const { player } = await openPlayer('src="c.reel" turn="3" speed="16"', files);
  await expect.poll(() => player.part('caption').textContent()).toContain('An opening');
  await player.button('Highlights').click();
  const spans = (await player.part('menu').locator('small').allTextContents()).map((text) =>
    text.split('–').map(Number),
  );
  expect(spans.length).toBeGreaterThan(2);
  await player.run((element) => {
    element.seen = [];
    element.addEventListener('turnchange', () => element.seen.push(element.turn));
    element.finished = new Promise((resolve) => element.addEventListener('ended', resolve));
  });
  await player.element.getByLabel('Play only the highlights').check();
  const seen: number[] = await player.run((element) => element.finished.then(() => element.seen));
  expect(seen.filter((turn) => !spans.some(([from, to]) => turn >= from - 1 && turn <= to))).toEqual([]);
  expect(spans.filter(([, to]) => !seen.includes(to))).toEqual([]);
});
