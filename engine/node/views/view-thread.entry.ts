// Plays a replay to a game's view modules as the SDK's viewer would, and records what they draw.

import { SourceMap, type SourceMapPayload } from 'node:module';
import { resolve } from 'node:path';
import { compileFunction } from 'node:vm';
import { parentPort, workerData } from 'node:worker_threads';
import type * as PIXI from 'pixi6';
import { STOCK_KEYS } from '../../../formats/codingame/key-frame.ts';
import { readHexColor } from '../../../formats/drawn/properties.ts';
import { InputError, messageOf } from '../../../formats/errors.ts';
import { DRAWN_LIMITS } from '../../../formats/limits.ts';
import { type RecordedView, STAGE } from '../../games/drawn/sdk/recorded-view.ts';
import { fixChanceAndTime, loadPixi } from './browser.ts';
import { DisplayTree, type Figure } from './display-tree.ts';
import {
  findConditions,
  Pointer,
  settleToggles,
  type TooltipManager,
  toSwitch,
  type ViewOption,
} from './probes.ts';
import type { ViewThreadData, ViewThreadMessage } from './record-view.ts';
import { createSdk, StockEntities, StockEntityModule, StockModule } from './sdk.ts';
import { Textures } from './textures.ts';
import { Tracks } from './tracks.ts';

interface ViewModule {
  handleGlobalData?(players: object[], value: unknown): void;
  handleFrameData?(info: object, value: unknown): unknown;
  reinitScene?(container: PIXI.Container, canvas: object): void;
  updateScene?(previous: unknown, current: unknown, progress: number, speed: number): void;
  animateScene?(ms: number): void;
  tooltipManager?: TooltipManager;
}

type ModuleClass = (new (assets: object) => ViewModule) & { moduleName?: string };

interface Config {
  modules?: ModuleClass[];
  playerColors?: unknown[];
  options?: ViewOption[];
}

/** At 100 ms, fast objects are misplaced. A long or crowded match is sampled less often, to end in time. */
const SAMPLE_MS = 33;
const MOST_SAMPLES = 4000;
const MOST_SAMPLED_FIGURES = 5_000_000;
/** Pools give objects new roles as a frame begins, so it is sampled just after that. */
const FIRST_PROGRESS = 1e-4;
const LONGEST_ANIMATION_MS = 80;
const SCRIPT = 'botreel-view';

const { job, folders, bundle, pulse } = workerData as ViewThreadData;
const sourceMap = new SourceMap(JSON.parse(bundle.sourceMap) as SourceMapPayload);

/** Takes a line and a column of the bundle, from 0. */
function sourceAt(line: number, column: number): { file: string; line: number } | undefined {
  const entry = sourceMap.findEntry(line, column);
  if (!('originalSource' in entry)) return undefined;
  return { file: resolve(bundle.folder, entry.originalSource), line: entry.originalLine + 1 };
}

/** The index of the file in which a class or a function is written. */
function fileOf(code: unknown): number {
  const start = bundle.code.indexOf(String(code));
  const lines = bundle.code.slice(0, Math.max(0, start)).split('\n');
  return Math.max(0, bundle.files.indexOf(sourceAt(lines.length - 1, lines.at(-1)!.length)?.file ?? ''));
}

function enter(file: number): void {
  pulse[0]!++;
  pulse[1] = file;
}

function describeFailure(error: unknown, frame: number | undefined): string {
  if (error instanceof InputError) return error.message;
  const calls = (error instanceof Error ? (error.stack ?? '') : '').matchAll(/botreel-view:(\d+):(\d+)/g);
  const source = Array.from(calls, ([, line, column]) => sourceAt(Number(line) - 1, Number(column) - 1)).find(
    (place) => bundle.files.includes(place?.file ?? ''),
  );
  const place = source ? `${source.file}:${source.line}` : bundle.files[pulse[1]!];
  return `The view module ${place} failed${frame === undefined ? '' : ` on turn ${frame}`}: ${messageOf(error)}`;
}

const pixi = await loadPixi();
const textures = new Textures(pixi);
const tree = new DisplayTree(pixi, textures);
const stage = new pixi.Container();
let stock: StockEntities | undefined;
let turn: number | undefined;

function useStock(): StockEntities {
  return (stock ??= new StockEntities(pixi, job.stock));
}

function loadConfig(): Config {
  const entityModule = new Proxy({}, { get: (_, name) => Reflect.get(useStock(), name) as unknown });
  // Some games use it without importing it.
  Object.assign(globalThis, { entityModule });
  const module = { exports: {} };
  const parameters = ['module', 'importSdk', 'enter', 'process'];
  enter(0);
  const run = compileFunction(bundle.code, parameters, { filename: SCRIPT }) as (...given: unknown[]) => void;
  run(module, createSdk(pixi, tree, entityModule), enter);
  return module.exports;
}

interface Running {
  module: ViewModule;
  file: number;
  /** What it made of each frame. */
  frames: unknown[];
}

/** Each module gets a layer of the stage. That of one that is not run stays empty, since games reach for their siblings. */
function startModules(classes: readonly ModuleClass[], colors: readonly string[]): Running[] {
  const players = job.names.map((name, index) => {
    const color = Number.parseInt(colors[index]!.slice(1), 16);
    return { name, index, number: index, color, avatar: pixi.Texture.from(`$${index}`), isMe: false };
  });
  const assets = { baseUrl: '', images: Object.fromEntries([...folders.paths].map((path) => [path, path])) };
  const layers = classes.map((type) =>
    stage.addChild(type === StockEntityModule ? useStock().container : new pixi.Container()),
  );
  const readByImporter = classes.includes(StockEntityModule) ? STOCK_KEYS : ['endScreen'];
  const running = classes.flatMap((type, index) => {
    const name = type.moduleName ?? type.name;
    if (type === StockModule || type === StockEntityModule) return [];
    if (readByImporter.includes(name) || name === 'EndScreenModule') return [];
    const file = fileOf(type);
    enter(file);
    return { module: new type(assets), name, file, layer: layers[index]!, frames: [] as unknown[] };
  });
  for (const { module, name, file } of running) {
    enter(file);
    module.handleGlobalData?.(players, job.global[name]);
  }
  let date = 0;
  for (const [number, { data, ms }] of job.frames.entries()) {
    turn = number;
    for (const { module, name, file, frames } of running) {
      enter(file);
      frames.push(module.handleFrameData?.({ number, frameDuration: ms, date }, data[name]));
    }
    date += ms;
  }
  turn = undefined;
  for (const { module, file, layer } of running) {
    enter(file);
    module.reinitScene?.(layer, { ...STAGE, oversampling: 1 });
  }
  return running;
}

/** Points from 0 to 1, with the middle among them. */
function sampleTimes(ms: number, sampleMs: number): number[] {
  const count = 2 * Math.max(1, Math.round(ms / sampleMs / 2));
  return Array.from({ length: count + 1 }, (_, sample) => Number((sample / count).toFixed(4)));
}

async function record(): Promise<RecordedView> {
  await textures.load(folders);
  const clock = fixChanceAndTime();
  const { modules: classes, playerColors, options = [] } = loadConfig();
  if (!Array.isArray(classes))
    throw new InputError(`The view's ${bundle.files[0]} exports no list of modules.`);
  const colors = job.colors.map((usual, player) => readHexColor(String(playerColors?.[player])) ?? usual);
  const running = startModules(classes, colors);
  if (running.length === 0) return { kinds: [], frames: [], colors, images: [], toggles: [], omitted: [] };
  const callAll = (call: (one: Running) => void): void => {
    for (const one of running) {
      enter(one.file);
      call(one);
    }
  };
  const update = (frame: number, progress: number): void =>
    callAll(({ module, frames }) =>
      module.updateScene?.(frames[Math.max(0, frame - 1)], frames[frame], progress, 1),
    );
  const animate = (ms: number): void => {
    const steps = Math.ceil(ms / LONGEST_ANIMATION_MS) || 1;
    for (let step = 0; step < steps; step++) {
      clock.ms += ms / steps;
      callAll(({ module }) => module.animateScene?.(ms / steps));
      pixi.Ticker.shared.update(clock.ms);
    }
  };

  const tracks = new Tracks(job.stock.kinds.length);
  const pointer = new Pointer(pixi, stage, () =>
    running.flatMap(({ module }) => module.tooltipManager ?? []),
  );
  const switches = options.flatMap((option, index) => toSwitch(option, index) ?? []);
  const stockLayer = classes.indexOf(StockEntityModule);
  const depths = [-1, 1].map((side) => ({ z: side * DRAWN_LIMITS.number }));
  let places: Figure[] = [];
  /** What lies under the stock entities, and what lies over them. */
  const readStage = (): Figure[] =>
    depths.map((values, key) => {
      const layers = stage.children.filter((_, index) => Number(index >= stockLayer) === key);
      const children = layers.flatMap((layer) => tree.read(layer) ?? []);
      return { key, kind: 'group', values, children: key === 0 ? [...places, ...children] : children };
    });
  const tryOptions = (frame: number, progress: number): void => {
    const roots = [stage, ...Array.from(tree.rendered.values(), ({ source }) => source)];
    tree.conditions = findConditions(roots, switches, () => update(frame, progress));
    // What is rendered into textures must know of the conditions.
    update(frame, progress);
  };

  const totalMs = job.frames.reduce((sum, { ms }) => sum + ms, 0);
  const frames = job.frames.map(({ ms }, frame) => {
    turn = frame;
    stock?.startFrame(frame);
    const samples = Math.min(MOST_SAMPLES, MOST_SAMPLED_FIGURES / tracks.figures);
    const times =
      frame === 0 ? [1] : sampleTimes(ms, Math.max(SAMPLE_MS, totalMs / samples, tracks.affordableMs));
    for (const [sample, at] of times.entries()) {
      const progress = at || FIRST_PROGRESS;
      stock?.moveTo(progress);
      update(frame, progress);
      if (at === 1 && switches.some(({ fits }) => fits)) tryOptions(frame, progress);
      animate(ms * (at - (times[sample - 1] ?? at)));
      if (stock?.resetGroups()) tree.omitted.add('a camera on stock entities');
      if (at === 1) [tree.tooltips, places] = [pointer.findTooltips(), pointer.readPlaces()];
      tracks.addSample(at, readStage());
    }
    return tracks.closeFrame(ms, job.frames.length - frame);
  });
  return {
    ...settleToggles(frames, switches),
    kinds: tracks.kinds,
    colors,
    images: [...textures.images.values()],
    omitted: [...tree.omitted],
  };
}

const message: ViewThreadMessage = await record().then(
  (view) => ({ view }),
  (error: unknown) => ({ failure: describeFailure(error, turn) }),
);
parentPort!.postMessage(message);
