import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import type { DrawnBoard } from '../../formats/drawn/model.ts';
import { workspace } from '../support/cli.ts';
import { demo, FILES, type Files, stageOf } from './support.ts';

const VIEW = 'game/src/main/resources/view';

const CONFIG = `
import { Board, options as state } from './graphics/Board.js';
import { EndScreenModule } from './endscreen-module/EndScreenModule.js';
export const modules = [Board, EndScreenModule];
export const playerColors = ['#00ff00', '#0000ff'];
const option = (title, key) => ({ title, get: () => state[key], set: (value) => (state[key] = value), values: { ON: true, OFF: false } });
export const options = [option('GRID', 'grid'), option('SOUND', 'sound'), { ...option('FULL', 'full'), set: () => screen.full() }];
`;

/** A view with the habits of real ones. Each has a place of its own on the stage. */
const BOARD = `
import { Container } from 'pixi.js';
import { lerp, randInt } from '../core/utils.js';
import { getRenderer } from '../core/rendering.js';
import { Frame } from './types.js';

export const options = { grid: false, sound: true };
const box = (color: number, x: number, y: number, side = 10) => new PIXI.Graphics().beginFill(color).drawRect(x, y, side, side);

export class Board {
  static get moduleName() { return 'graphics'; }
  time = 0;
  constructor() { window.isWebGl = getRenderer().type === PIXI.RENDERER_TYPE.WEBGL; }
  handleGlobalData(players, size: number) { this.players = players; this.size = size; }
  handleFrameData(info, x: number): Frame { return { ...info, x }; }
  reinitScene(container: Container) {
    const add = (object, x = 0, y = 0) => Object.assign(container.addChild(object), { x, y });
    this.container = container;
    this.hero = add(PIXI.Sprite.from('top'), 0, 10);
    this.hero.pivot.set(10, 0);
    this.pooled = add(box(0xffffff, 0, 0), 0, 30);
    this.fresh = add(new Container(), 0, 50);
    this.homes = [add(new Container(), 0, 70), add(new Container(), 100, 70)];
    this.guest = box(this.players[1].color, 0, 0);
    const pile = add(new Container(), 0, 90);
    pile.sortableChildren = true;
    pile.addChild(box(0xff0000, 0, 0), box(0x00ff00, 0, 0)).zIndex = 1;
    const blink = add(PIXI.AnimatedSprite.fromFrames(['red.png', 'green.png', 'blue.png']), 20, 90);
    blink.animationSpeed = 1 / 50;
    blink.play();
    this.clock = add(box(0xffffff, 0, 0), 0, 110);
    add(box(0xffffff, randInt(200), 0), 0, 130);
    add(new PIXI.BitmapText('AB', { fontName: 'Blocks' }), 0, 150);
    add(new PIXI.Graphics().lineStyle(4, 0x00ff00, 1, 1).drawRect(0, 0, 10, 10), 60, 150);
    add(new PIXI.Graphics().lineStyle(4, 0x00ff00, 1, 1).moveTo(0, 0).lineTo(20, 0).lineTo(20, 20), 220, 150);
    const label = add(new PIXI.Text(this.players[0].name, { fontSize: 20, fill: 'yellow' }), 100, 150);
    label.width = 80;

    this.light = box(0xffffff, 0, 0, 20);
    this.fog = PIXI.RenderTexture.create({ width: 300, height: 20 });
    add(box(0x0000ff, 0, 0, 300), 0, 180).mask = add(new PIXI.Sprite(this.fog), 0, 180);
    Object.defineProperty(add(box(0xff0000, 0, 0), 0, 210), 'visible', { get: () => options.grid && isWebGl });
    this.tooltipManager = {
      registry: [{ element: this.hero, getText: () => 'hero at ' + this.current.x }],
      getGlobalText: (pointer) => {
        const { x, y } = pointer.getLocalPosition(container);
        return y > 240 && y < 300 && x < 240 ? 'cell ' + Math.floor(x / this.size) + ' on ' + this.current.number : null;
      },
    };
  }
  updateScene(previous: Frame, current: Frame, progress: number) {
    this.current = current;
    this.container.parent.children[1].visible = false;
    this.hero.x = this.light.x = lerp(previous.x, current.x, progress ** 2);
    this.pooled.x = 100 * current.number;
    this.fresh.removeChildren();
    this.fresh.addChild(box(0xffffff, 0, 0)).x = this.hero.x;
    // An option that puts new objects in the place of others makes no toggle.
    this.pooled.visible = options.sound;
    if (!options.sound && current.number > 0) this.fresh.addChild(box(0xffffff, 0, 0));
    this.homes[current.number % 2].addChild(this.guest);
    getRenderer().render(this.light, this.fog);
  }
  animateScene(ms: number) {
    if (ms > 80) throw new Error('too long');
    this.clock.x = (this.time += ms) / 10;
  }
}`;

const ASSETS = Object.fromEntries(
  Object.entries(FILES).map(([name, file]) => [`${VIEW}/assets/${name}`, file]),
);

function checkout(
  files: Files,
  frames: Record<string, unknown>[] = [{ graphics: 20 }, { graphics: 220 }, { graphics: 20 }],
) {
  const game = demo(frames);
  game.views[0] = game.views[0].replace('"global":{', '"global":{"graphics":60,');
  const space = workspace({
    ...ASSETS,
    'demo.json': JSON.stringify(game),
    [`${VIEW}/config.js`]: CONFIG,
    ...files,
  });
  const record = (out = 'a.reel') =>
    space.run('import', 'demo.json', '--assets', 'game', '--run-view', '--out', out);
  const stage = async () => {
    expect(await record()).toMatchObject({ code: 0, stderr: 'Saved a.reel.\n' });
    return stageOf(readFileSync(space.path('a.reel')));
  };
  return { ...space, record, stage };
}

const withBoard = (methods: string) => ({
  [`${VIEW}/graphics/Board.js`]: `export const options = {};\nexport class Board {\n${methods}\n}`,
});

describe("a game's own view", () => {
  test('is recorded as it draws, at rest and inside a turn, with its tooltips and options', async () => {
    const { recording, at, toggles, tooltipsAt } = await checkout({ [`${VIEW}/ts/Board.ts`]: BOARD }).stage();
    const [start, early, middle, end] = [0, 0.01, 0.5, 1].map(at);
    // A part of a sheet, about its pivot, on a path that is not straight in time.
    expect([start.color(15, 15), start.color(25, 15), middle.color(65, 15), end.color(225, 15)]).toEqual([
      'f00',
      '0f0',
      'f00',
      '0f0',
    ]);
    // A pooled object does not glide to its new role.
    expect([start.color(5, 35), early.color(5, 35), early.color(105, 35)]).toEqual(['fff', '000', 'fff']);
    // Objects that are made anew share an entity.
    expect([middle.color(75, 55), middle.color(25, 55)]).toEqual(['fff', '000']);
    expect((recording.boardAt(2) as DrawnBoard).entities.length).toBeLessThan(60);
    // A new parent, and the players' colours.
    expect([start.color(5, 75), end.color(5, 75), end.color(105, 75)]).toEqual(['00f', '000', '00f']);
    expect(start.color(5, 95)).toBe('f00');
    // The ticker, and animateScene.
    expect([start.color(25, 95), end.color(25, 95), at(2).color(25, 95)]).toEqual(['f00', '0f0', '00f']);
    expect([middle.color(55, 115), end.color(105, 115)]).toEqual(['fff', 'fff']);
    // Bitmap text, a stroke on the outside, and text that was measured.
    expect([start.color(5, 155), start.color(17, 160), start.color(57, 155), start.color(61, 155)]).toEqual([
      'f00',
      '0f0',
      '0f0',
      '000',
    ]);
    const line = [
      [230, 147],
      [230, 151],
      [243, 160],
      [230, 160],
    ];
    expect(line.map(([x, y]) => start.color(x, y))).toEqual(['0f0', '000', '0f0', '000']);
    const [left, , right] = start.box('ff0')!;
    expect(Math.max(Math.abs(left - 100), Math.abs(right - 180))).toBeLessThan(6);
    // A mask that is rendered into a texture moves, and takes no image.
    expect([start.color(30, 190), middle.color(30, 190), middle.color(80, 190)]).toEqual([
      '00f',
      '000',
      '00f',
    ]);
    expect(recording.game.drawing!.files).toHaveLength(5);

    expect(tooltipsAt(recording, 1, { x: 220, y: 15 })).toEqual(['hero at 220']);
    expect(tooltipsAt(recording, 2, { x: 130, y: 270 })).toEqual(['cell 2 on 2']);
    expect([[...toggles], end.color(5, 215)]).toEqual([[['GRID', false]], '000']);
    toggles.set('GRID', true);
    expect(at(1).color(5, 215)).toBe('f00');
  });

  test('gives the same bytes every time, from sources that mirror the view too', async () => {
    const { record, path } = checkout({ 'game/src/main/resources/ts/graphics/Board.ts': BOARD });
    await Promise.all([record('a.reel'), record('b.reel')]);
    expect(readFileSync(path('a.reel')).equals(readFileSync(path('b.reel')))).toBe(true);
  });

  test('is drawn together with the stock entities, and may follow them', async () => {
    const config = `
      import { GraphicEntityModule, api } from './entity-module/GraphicEntityModule.js';
      const box = (color, side) => new PIXI.Graphics().beginFill(color).drawRect(0, 0, side, side);
      class Floor { reinitScene(container) { container.addChild(box(0x0000ff, 200)); } }
      class Hats {
        handleFrameData(info, id) { return id; }
        updateScene(previous, id) {
          const wearer = api.entities.get(id ?? 1);
          if (wearer.parent === null && wearer.states[0]) this.hat ??= wearer.container.addChild(box(0x00ff00, 10));
        }
      }
      export const modules = [Floor, GraphicEntityModule, Hats];`;
    const frames = [
      { entitymodule: 'CR\nU1 1 v 1 w 20 h 20', Hats: 1 },
      { entitymodule: 'CR\nU1 1 x 100;2 1 v 1 y 50' },
    ];
    const { at } = await checkout({ [`${VIEW}/config.js`]: config }, frames).stage();
    expect([5, 55, 65].map((x) => at(0.5).color(x, 5))).toEqual(['00f', '0f0', 'fff']);
    expect(at(1).color(5, 60)).toBe('fff');
  });

  test('has the tooltips that it shows under the pointer', async () => {
    const { recording, tooltipsAt } = await checkout(
      withBoard(`reinitScene(container) {
        const [unit, label] = [PIXI.Sprite.from('red.png'), new PIXI.Text('')];
        container.addChild(unit, label);
        label.visible = false;
        unit.interactive = true;
        unit.on('mouseover', () => Object.assign(label, { text: 'a unit', visible: true }));
        unit.mouseout = () => (label.visible = false);
      }`),
    ).stage();
    expect([5, 15].map((x) => tooltipsAt(recording, 1, { x, y: 5 }))).toEqual([['a unit'], []]);
  });

  test.each([
    [
      'updateScene(a, b, progress) { if (progress < 1) PIXI.Texture.from(null); }',
      /Board\.js:3 failed on turn 1: /,
    ],
    ['reinitScene() { throw "no"; }', /Board\.js failed: no/],
    ['not code', /Board\.js:3 cannot be loaded: /],
  ])('is an error that names its file, with %s', async (methods, message) => {
    expect(await checkout(withBoard(methods)).record()).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(message),
    });
  });

  test('is stopped if it hangs', async () => {
    const { code, stderr } = await checkout(withBoard('updateScene() { for (;;); }')).record();
    expect([code, stderr]).toEqual([2, expect.stringMatching(/Board\.js hangs/)]);
  });

  test('is recorded for `view` too', async () => {
    const { run } = checkout(withBoard('constructor() { throw new Error("ran"); }'));
    const { stderr } = await run('view', 'demo.json', '--assets', 'game', '--run-view', '--no-open');
    expect(stderr).toMatch(/Board\.js:3 failed: ran/);
  });

  test('is run only on request', async () => {
    const { run } = checkout(withBoard('constructor() { throw new Error("ran"); }'));
    const { code, stderr } = await run('import', 'demo.json', '--assets', 'game', '--out', 'a.reel');
    expect([code, stderr]).toEqual([0, expect.stringContaining('--run-view')]);
    expect((await run('import', 'demo.json', '--run-view', '--out', 'b.reel')).stderr).toContain('--assets');
  });
});
