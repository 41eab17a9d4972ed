// Every curve of CodinGame's SDK, and all else that changes over time.
import { describe, expect, test } from 'vitest';
import { assetsOf, BLUE, demo, FILES, GREEN, opening, RED, stageOf } from './support.ts';

describe('time', () => {
  const lefts = async (frames: string[], positions: number[]) => {
    const { at } = await stageOf(demo([opening('R w 10 h 10'), ...frames]));
    return positions.map((position) => at(position).box()?.[0]);
  };

  test.each([
    ['', [40, 80, 120, 160]],
    [' _', [0, 0, 0, 160]],
    [' Γ', [160, 160, 160, 160]],
    [' ∫', [20, 80, 140, 160]],
    [' \u{1f656}', [2, 20, 67, 160]],
    [' \u{1f652}', [92, 140, 157, 160]],
    [' ~', [146, 162, 161, 160]],
  ])('the curve %j', async (mark, expected) => {
    expect(await lefts([`U1 1 x 160${mark} y 0`], [0, 0.25, 0.5, 0.75, 1])).toEqual([0, ...expected]);
  });

  test('states are sorted and merged, inherit values but no curves, and hold after the last', async () => {
    const frame = 'U1 0.8 x 200;1 0.4 x 50 _;1 0.4 x 100 _;1 0.6';
    expect(await lefts([frame, ''], [0.2, 0.4, 0.5, 0.7, 0.9, 1.5])).toEqual([0, 100, 100, 150, 200, 200]);
  });

  test('a state at time 0 shows once its frame has begun, and a commit holds every entity', async () => {
    expect(await lefts(['U1 0 x 100;1 1 x 200'], [0, 0.5])).toEqual([0, 150]);
    expect(await lefts(['U1 1 x 100\nW0.5 1'], [0.5, 0.75])).toEqual([0, 50]);
  });

  test('a commit is the first state of an entity that has had none', async () => {
    const { at } = await stageOf(demo(['CR\nW1', 'U1 1 v 1 Γ x 100']));
    expect(at(0.5).box()?.[0]).toBe(50);
  });

  test('an entity is absent before its first state, and invisible until told', async () => {
    const { at } = await stageOf(demo(['CR;R\nU2 1 x 200', 'U1 0.5 v 1 x 100']));
    expect([0, 0.4, 0.5].map((position) => at(position).box()?.[0])).toEqual([undefined, undefined, 100]);
  });

  test('colours mix by channel, angles take the short way, and polygons move or step', async () => {
    const first = opening(
      `R w 9 h 9 f ${RED}`,
      `R x 100 y 20 w 50 h 10 r 350 f ${GREEN}`,
      `P y 100 f ${BLUE} ps 0,0,20,0,20,20,0,20`,
    );
    const { at } = await stageOf(
      demo([first, `U1 1 f ${BLUE};2 1 r 10;3 1 ps 0,0,60,0,60,20,0,20`, 'U1 0 v 0;3 1 ps 0,0,9,0,0,9']),
    );
    expect([at(0.5).color(5, 5), at(0.5).box('0f0'), at(0.5).box('00f'), at(1.9).box('00f')]).toEqual([
      '808',
      [100, 20, 150, 30],
      [0, 100, 40, 120],
      [0, 100, 60, 120],
    ]);
  });

  test('stepping values switch when their curve reaches 1, and an unknown image leaves the last', async () => {
    const { at } = await stageOf(
      demo([opening('S i red.png bw 10'), 'U1 1 i green.png bw 50', 'U1 1 i blue.png Γ', 'U1 0 i gone.png']),
    );
    expect(
      [0.9, 1, 1.1, 3].map((position) => `${at(position).color(5, 5)} ${at(position).box()![2]}`),
    ).toEqual(['f00 10', '0f0 50', '00f 50', '00f 50']);
  });

  const shown = async (frames: Parameters<typeof demo>[0], positions: number[]) => {
    const { at } = await stageOf(demo(frames));
    return positions
      .map((position) => ({ f00: 'r', '0f0': 'g', '00f': 'b' })[at(position).color(5, 5)] ?? '-')
      .join('');
  };
  const ANIMATION = 'A I red.png,green.png,blue.png';

  test('animations run on the clock of the replay', async () => {
    const positions = [0, 0.4, 0.7, 1.1, 1.4];
    expect(await shown([opening(ANIMATION), '', ''], positions)).toBe('rgbbb');
    expect(await shown([opening(`${ANIMATION} l 1`), '', ''], positions)).toBe('rgbrg');
    expect(await shown([opening(`${ANIMATION} d 3000`), '', ''], positions)).toBe('rrrgg');
    expect(await shown([opening(ANIMATION), { duration: 500 }, ''], positions)).toBe('rrggb');
    expect(await shown([opening(ANIMATION), 'U1 0.5 p 0', 'U1 0.2 p 1'], positions)).toBe('rgggb');
    expect(await shown(['', `CA\nU1 0.5 v 1${ANIMATION.slice(1)}`], [0.4, 0.5])).toBe('-g');
  });

  test('an animation runs backwards into a restart', async () => {
    expect(await shown([opening(ANIMATION), '', 'U1 0.6 rs 1', ''], [1.1, 1.3, 1.55, 1.7, 2, 2.4])).toBe(
      'bgrrgb',
    );
  });

  test('the older encoding has defaults and keys of its own', async () => {
    const { at } = await stageOf(
      demo([
        ['C R', 'C G', 'U 1 1 w 10 h 10', 'U 2 1 C 1 x 50'],
        ['C R'],
        ['U 3 1 v false', 'U 2 1 v true x 70'],
      ]),
    );
    expect([0.9, 1, 2].map((position) => at(position).box())).toEqual([
      [50, 0, 60, 10],
      [0, 0, 100, 100],
      [70, 0, 80, 10],
    ]);
    const frames = [['C A', `U 1 1${ANIMATION.slice(1)}`], ['U 1 0.5 p 0'], ['U 1 0.5 p ']];
    expect(await shown(frames, [0.4, 0.6, 0.9, 1.4, 1.6])).toBe('-rgb-');
  });

  test('a picture does not depend on what was shown before it', async () => {
    const frames = Array.from(
      { length: 20 },
      (_, turn) => `U1 1 x ${10 * turn} r ${turn};2 0.5 t ${turn * 999}`,
    );
    const file = demo([opening('R', `${ANIMATION} l 1 d 700`), ...frames]);
    const [walked, fresh] = [await stageOf(file), await stageOf(file)];
    for (const position of [20, 3.3, 17.9, 17.1]) walked.at(position);
    expect(walked.at(17.6).data.equals(fresh.at(17.6).data)).toBe(true);
  });
});

describe('tooltips and toggles', () => {
  test('every visible entity under the pointer contributes, until its tooltip is replaced', async () => {
    const first = {
      entitymodule: opening('R', 'C R 30', 'G ch 2', 'R v 0'),
      tooltips: [{ 1: 'floor', 3: 'of $0', 4: 'hidden' }],
    };
    const { tooltipsAt, recording } = await stageOf(
      demo([first, {}, { tooltips: [{ 1: '0', 3: { hp: 3 } }] }]),
    );
    const texts = (position: number, x: number) => tooltipsAt(recording, position, { x, y: x });
    expect([texts(1, 5), texts(1, 28), texts(1, 150), texts(1.5, 5)]).toEqual([
      ['floor', 'of north'],
      ['floor'],
      [],
      ['hp: 3'],
    ]);
  });

  test.each([
    [{ debug: '1+2-', other: '3-' }],
    [
      [
        {
          1: { name: 'debug', state: true },
          2: { name: 'debug', state: false },
          3: { name: 'other', state: false },
        },
      ],
    ],
  ])('the toggles %j hide entities from their frame on', async (given) => {
    const script =
      "ToggleModule.defineToggle({ /* toggle: 'no' */ toggle: 'debug', title: \"DEBUG\", values: { ON: true }, default: true })";
    const file = demo([opening('R', 'R x 100', 'R x 200'), { toggles: given }, { toggles: { debug: '2+' } }]);
    const { at, toggles, recording } = await stageOf(file, assetsOf(FILES, { script }));
    const seen = (position: number) =>
      [5, 105, 205].map((x) => Number(at(position).color(x, 5) === 'fff')).join('');
    expect([seen(0), seen(0.5), seen(2)]).toEqual(['111', '101', '111']);
    toggles.set('debug', false);
    expect(seen(1)).toBe('011');
    expect(recording.header.drawing).toMatchObject({
      toggles: [
        { name: 'debug', title: 'DEBUG', on: true },
        { name: 'other', title: 'other', on: false },
      ],
    });
  });
});
