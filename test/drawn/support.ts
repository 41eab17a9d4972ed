import { Canvas, loadImage } from '@napi-rs/canvas';
import crc32 from 'crc-32';
import type { Assets } from '../../engine/games/drawn/image-list.ts';
import { loadReplay } from '../../engine/replay/load.ts';
import { readReplay } from '../../formats/replay/read.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import { loadDrawnScene } from '../../viewer/scenes/drawn/scene.ts';
import { provideBrowserGlobals } from '../../viewer/publish/node/export/browser-globals.ts';
import { recordingOf } from '../support/matches.ts';

export type Files = Record<string, string | Uint8Array>;

const PALETTE = { r: '#f00', g: '#0f0', b: '#00f', w: '#fff', k: '#000', h: '#ffffff80', '.': '#0000' };

/** A square of `side` pixels for each letter, and a row for each word. */
export function png(picture: string, side = 10) {
  const rows = picture.split(' ');
  const canvas = new Canvas(rows[0].length * side, rows.length * side);
  const context = canvas.getContext('2d');
  rows.forEach((row, y) =>
    row.split('').forEach((letter, x) => {
      context.fillStyle = PALETTE[letter];
      context.fillRect(x * side, y * side, side, side);
    }),
  );
  return canvas.toBuffer('image/png');
}

export const FILES: Files = {
  'quad.png': png('rg bw'),
  'red.png': png('r'),
  'green.png': png('g'),
  'blue.png': png('b'),
  'half.png': png('h'),
  'stencil.png': png('rg h.'),
  'sheets/atlas.png': png('rg bw'),
  'sheets/atlas.json': JSON.stringify({
    frames: {
      top: { frame: { x: 0, y: 0, w: 20, h: 10 } },
      turned: { frame: { x: 0, y: 0, w: 20, h: 10 }, rotated: true },
      trimmed: {
        frame: { x: 10, y: 0, w: 10, h: 10 },
        trimmed: true,
        spriteSourceSize: { x: 20, y: 10, w: 10, h: 10 },
        sourceSize: { w: 40, h: 40 },
      },
    },
    meta: { image: 'sheets/atlas.png', scale: '1' },
  }),
  'small.json': JSON.stringify({
    frames: { doubled: { frame: { x: 0, y: 0, w: 10, h: 10 } } },
    meta: { image: 'quad.png', scale: '0.5' },
  }),
  'fonts/page.png': png('rgw'),
  'fonts/any.fnt': `<?xml version="1.0"?><font><info face="Blocks" size="10"/><common lineHeight="20"/>
    <pages><page id="0" file="page.png"/></pages><chars count="3">
    <char id="65" x="0" y="0" width="10" height="10" xoffset="0" yoffset="0" xadvance="10" page="0"/>
    <char id="66" x="10" y="0" width="10" height="10" xoffset="2" yoffset="5" xadvance="20" page="0"/>
    <char id="46" x="20" y="0" width="4" height="4" xoffset="0" yoffset="0" xadvance="4" page="0"/>
    </chars><kernings><kerning first="66" second="65" amount="10"/></kernings></font>`,
};

export function assetsOf(files: Files, more: Partial<Assets> = {}): Assets {
  return { paths: new Set(Object.keys(files)), read: (path) => Buffer.from(files[path]), ...more };
}

type Frame = string | string[] | Record<string, unknown>;

/** A demo with these key frames. One that is not an object is what the entity module gets. */
export function demo(frames: Frame[], world = { width: 1920, height: 1080 }) {
  const views = frames.map((given, index) => {
    const frame = typeof given === 'string' || Array.isArray(given) ? { entitymodule: given } : given;
    return `KEY_FRAME ${index}\n${JSON.stringify(index ? frame : { global: { entitymodule: world }, frame })}\n`;
  });
  return { views, agents: ['north', 'south'].map((name, index) => ({ index, name })) };
}

export function jsonLines(lines: unknown[]) {
  return lines.map((line) => `${typeof line === 'string' ? line : JSON.stringify(line)}\n`).join('');
}

/** Imports a file, and takes the replay through the bytes of a `.reel`. */
export async function imported(file: object | string, assets: Assets | null = assetsOf(FILES)) {
  const warnings: string[] = [];
  const bytes =
    file instanceof Uint8Array ? file : Buffer.from(typeof file === 'string' ? file : JSON.stringify(file));
  const replay = await loadReplay(bytes, {
    assets: assets ? () => assets : undefined,
    onWarning: (text) => warnings.push(text),
  });
  return Object.assign(recordingOf(readReplay(writeReplay(replay))), { warnings });
}

const SIDE = 300;

/** Paints the top left corner of the stage, a pixel to a unit. */
export async function stageOf(file: object | string, assets?: Assets | null) {
  provideBrowserGlobals();
  const recording = await imported(file, assets);
  const scene = await loadDrawnScene(recording);
  const at = (position: number) => {
    const context = new Canvas(SIDE, SIDE).getContext('2d');
    scene.paint!(context as never, { recording, position, scale: 1, origin: { x: 0, y: 0 } });
    const { data } = context.getImageData(0, 0, SIDE, SIDE);
    const rgb = (x: number, y: number) => [...data.subarray(4 * (y * SIDE + x), 4 * (y * SIDE + x) + 3)];
    /** As `f80`, with each channel rounded to a hex digit. */
    const color = (x: number, y: number) =>
      rgb(x, y)
        .map((channel) => Math.round(channel / 17 + 0.06).toString(16))
        .join('');
    /** Left, top, right and bottom of all that has this colour, or that is not black. */
    const box = (wanted?: string) => {
      const edges = [Infinity, Infinity, -Infinity, -Infinity];
      for (let index = 0; index < SIDE * SIDE; index++) {
        if (Math.max(data[4 * index], data[4 * index + 1], data[4 * index + 2]) < 100) continue;
        const [x, y] = [index % SIDE, Math.floor(index / SIDE)];
        if (wanted && color(x, y) !== wanted) continue;
        edges.splice(0, 4, Math.min(edges[0], x), Math.min(edges[1], y), Math.max(edges[2], x + 1), y + 1);
      }
      return edges[0] === Infinity ? null : edges;
    };
    return { color, box, data: Buffer.from(data) };
  };
  return { recording, scene, at, ...scene.interaction! };
}

export const START = {
  type: 'start',
  game: 'Test',
  width: 300,
  height: 300,
  players: ['north', 'south'],
  background: '#000',
};
export const BOX = { type: 'rect', id: 'box' };

/** A small match of our own that uses most of the vocabulary. */
export const RACE = [
  {
    type: 'start',
    game: 'Dot race',
    width: 320,
    height: 180,
    players: ['north', 'south'],
    seed: 7,
    background: '#000',
    colors: ['#f00', '#00f'],
    limitMs: 50,
    toggles: { lanes: false },
    images: { flag: `data:image/png;base64,${png('wk kw').toString('base64')}` },
  },
  { type: 'tiles', id: 'goal', image: 'flag', x: 280, width: 20, height: 180 },
  { type: 'line', id: 'lane', y: 90, x2: 280, y2: 90, strokeWidth: 10, toggle: 'lanes' },
  { type: 'circle', id: 0, x: 40, y: 50, radius: 20, fill: 0, tooltip: '<b>north</b>' },
  {
    type: 'polygon',
    id: 1,
    x: 40,
    y: 130,
    points: [
      [-20, -20],
      [20, 0],
      [-20, 20],
    ],
    fill: 1,
  },
  { type: 'frame' },
  ...[1, 2, 3].flatMap((turn) => [
    { type: 'set', id: 0, x: 40 + 80 * turn },
    { type: 'set', id: 1, x: 40 + 40 * turn, curve: 'in' },
    {
      type: 'player',
      player: 0,
      output: `RUN ${turn}`,
      stderr: `secret plan ${turn}`,
      ms: 45,
      stats: { metres: 8 * turn },
    },
    { type: 'player', player: 1, output: 'WALK', stats: { metres: 4 * turn } },
    ...(turn === 2 ? [{ type: 'marker', player: 0, text: 'north pulls away' }] : []),
    { type: 'frame', ms: turn === 3 ? 1000 : 200, summary: `Lap ${turn}` },
  ]),
  { type: 'end', scores: [24, 12], reason: 'First at the goal' },
];

export const [RED, GREEN, BLUE, GREY] = [0xff0000, 0x00ff00, 0x0000ff, 0x888888];

/** The first frame, in which each entity is `TYPE key value…` and visible. */
export function opening(...entities: string[]) {
  const updates = entities.map((entity, index) => `${index + 1} 1 v 1${entity.slice(1)}`);
  return `C${entities.map(([type]) => type).join(';')}\nU${updates.join(';')}`;
}

/** A picture of red beside green in each format, with EXIF data that says to turn it clockwise. */
async function turnedImages() {
  const canvas = new Canvas(40, 20);
  canvas.getContext('2d').drawImage(await loadImage(png('rg', 20)), 0, 0);
  const exif = Buffer.from('4d4d002a00000008000101120003000000010006000000000000', 'hex');
  const int32 = (value: number) => Buffer.from(Int32Array.of(value).buffer).reverse();
  const insert = (file: Buffer, at: number, ...parts: Buffer[]) =>
    Buffer.concat([file.subarray(0, at), ...parts, file.subarray(at)]);
  const chunk = Buffer.concat([Buffer.from('eXIf'), exif]);
  const webp = Buffer.concat([
    await canvas.encode('webp', 100),
    Buffer.from('EXIF'),
    int32(exif.length).reverse(),
    exif,
  ]);
  webp[20] |= 8;
  webp.writeUInt32LE(webp.length - 8, 4);
  return {
    png: insert(canvas.toBuffer('image/png'), 33, int32(exif.length), chunk, int32(crc32.buf(chunk))),
    jpeg: insert(
      canvas.toBuffer('image/jpeg'),
      2,
      Buffer.from([0xff, 0xe1, 0, exif.length + 8]),
      Buffer.from('Exif\0\0'),
      exif,
    ),
    webp,
  };
}

/** Those three side by side, on a stage that they fill. */
export async function turnedImagesReplay() {
  const files = await turnedImages();
  const images = Object.fromEntries(Object.keys(files).map((name) => [name, name]));
  const sprites = Object.keys(files).map((image, id) => ({
    type: 'sprite',
    id,
    image,
    x: 100 * id,
    width: 100,
    height: 100,
  }));
  return writeReplay(
    await imported(jsonLines([{ ...START, height: 100, images }, ...sprites]), assetsOf(files)),
  );
}
