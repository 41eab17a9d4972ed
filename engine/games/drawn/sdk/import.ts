import { type KeyFrame, readKeyFrame, readSheets } from '../../../../formats/codingame/key-frame.ts';
import type { CodinGameReplay } from '../../../../formats/codingame/replay-file.ts';
import {
  readConfigScript,
  readViewSettings,
  type ViewConfig,
} from '../../../../formats/codingame/scripts.ts';
import type { DrawnBoard, Toggle } from '../../../../formats/drawn/model.ts';
import { type Kind, readHexColor } from '../../../../formats/drawn/properties.ts';
import { InputError } from '../../../../formats/errors.ts';
import { DRAWN_LIMITS } from '../../../../formats/limits.ts';
import { withResult } from '../../../../formats/replay/digest.ts';
import type { Replay, Verdict } from '../../../../formats/replay/model.ts';
import { plural } from '../../../../formats/text.ts';
import { clamp } from '../../../replay/position.ts';
import { eventsOf } from '../board.ts';
import { DrawnReplayBuilder } from '../builder.ts';
import { type Assets, type ImportOptions, someOf } from '../image-list.ts';
import { SdkEntities, withNames, type World } from './entities.ts';
import { SdkImages } from './images.ts';
import { type RecordedView, STAGE, type ViewJob } from './recorded-view.ts';

const COLORS = ['#ff1d5c', '#22a1e4', '#ff8f16', '#6ac371', '#9975e2', '#3ac5ca', '#de6ddf', '#ff0000'];

function readConfig(assets: Assets | undefined): ViewConfig {
  return assets?.settings === undefined
    ? readConfigScript(assets?.script ?? '')
    : readViewSettings(assets.settings);
}

/** What the bots and the referee said on one view, which counts for the next key frame. */
function addSpeech(builder: DrawnReplayBuilder, file: CodinGameReplay, view: number): void {
  const { names } = file;
  for (const [player, frames] of file.speech.entries()) {
    const { stdout, stderr, input, micros, failure } = frames[view] ?? {};
    if (typeof stdout === 'string' || stderr || input)
      builder.addSpeech(player, {
        input,
        micros,
        failure,
        output: stdout?.replace(/\r?\n$/, ''),
        stderr: stderr ?? undefined,
      });
  }
  const summary = withNames(file.summaries[view] ?? '', names).trim();
  if (summary) builder.add({ type: 'summary', text: summary });
  for (const { player, text } of file.markers.get(view) ?? [])
    builder.add({
      type: 'marker',
      player: names[player] === undefined ? null : player,
      text: withNames(text, names),
    });
}

function judge(
  builder: DrawnReplayBuilder,
  file: CodinGameReplay,
  endScreen: KeyFrame['endScreen'],
): Verdict {
  const { names, figures } = file;
  const labels = names.flatMap((name, player) =>
    endScreen?.labels[player] ? `${name}: ${endScreen.labels[player]}` : [],
  );
  const reason = withNames(labels.join(' · '), names);
  const scores = file.scores ?? (endScreen?.scores.length === names.length ? endScreen.scores : null);
  if (file.scores?.length !== 1 || file.scores[0]! > 1) return builder.verdict(scores, reason);
  // Where botreel ran the bot, it knows whether a negative score stands for a failure.
  const said = file.speech.flat();
  if (file.scores[0]! < 0 && said.some(({ input }) => input) && !said.some(({ failure }) => failure))
    return builder.verdict(scores, reason);
  // A solo game's score only tells a win from a loss. What the player is ranked by is in the metadata.
  const isWon = file.scores[0] === 1;
  const { Points, ...others } = figures;
  const stats = Points === undefined ? others : { Points, ...others };
  return {
    winner: isWon ? 0 : null,
    outcome: [isWon ? 'Won' : 'Lost', reason].filter(Boolean).join(' · '),
    scores: [Object.values(stats)[0] ?? file.scores[0]!],
    stats: [stats],
  };
}

/** One that the game's settings do not define is off. */
function listToggles(defined: readonly Toggle[], used: ReadonlySet<string>): Toggle[] {
  const undefinedNames = [...used].filter((name) => !defined.some((toggle) => toggle.name === name));
  const all = [...defined, ...undefinedNames.map((name) => ({ name, title: name, on: false }))];
  if (all.length > DRAWN_LIMITS.toggles)
    throw new InputError(`It has more than the limit of ${DRAWN_LIMITS.toggles} toggles.`);
  return all;
}

function forEachView(views: readonly string[], read: (view: string, index: number) => void): void {
  for (const [index, view] of views.entries()) {
    try {
      read(view, index);
    } catch (error) {
      if (error instanceof InputError)
        error.message = `View ${index} of the CodinGame replay: ${error.message}`;
      throw error;
    }
  }
}

/** One reading of a replay's frames. */
interface Reading {
  replay: Replay;
  entities: SdkEntities;
  world: World;
  /** The keys of the game's own modules. */
  modules: Set<string>;
  keyFrames: Pick<ViewJob, 'global' | 'frames'>;
}

const HOW_TO_RUN = 'with --assets CHECKOUT --run-view, or with "assets" and "runView" in a referee\'s .json';

/** Stands on a stage that would be empty. */
function createNotice({ entities, modules }: Reading): RecordedView {
  const text =
    modules.size > 0
      ? `This game draws with code of its own.\nTo get its picture, import the replay\n${HOW_TO_RUN.replace(', ', ',\n')}.`
      : 'This replay has no picture.';
  const place = { x: STAGE.width / 2, y: STAGE.height / 2, anchorX: 0.5, anchorY: 0.5 };
  const values = { ...place, text, size: 68, align: 'center', fill: '#c0c8d8' } as const;
  const state = { type: 'state', entity: entities.kinds.length + 1, at: 1, values, curves: {} } as const;
  return { kinds: ['text'], frames: [[state]], images: [], toggles: [], omitted: [] };
}

function listWarnings({ entities, world, modules }: Reading, assets?: Assets, view?: RecordedView): string[] {
  const { missing } = world.images;
  const lacking = `${plural(missing.size, 'image or font', 'images or fonts')} (${someOf(missing)})`;
  return [
    view !== undefined &&
      view.omitted.length > 0 &&
      `A drawn replay cannot show all that this view uses. These are left out: ${view.omitted.join(', ')}.`,
    !view &&
      modules.size > 0 &&
      `The game has modules of its own (${someOf(modules, 12)}). What they draw is left out. To run them, import the replay ${HOW_TO_RUN}.`,
    entities.unknown.size > 0 &&
      `These types and keys are unknown, and are left out: ${someOf(entities.unknown, 12)}.`,
    missing.size > 0 &&
      (assets
        ? `The assets lack ${lacking}. An image must be a PNG, JPEG, GIF or WebP file.`
        : `Placeholders stand for ${lacking}. They are in the game's repository, under src/main/resources/view: import the replay with that folder as --assets.`),
  ].filter((warning) => warning !== false);
}

/** `added` is drawn together with the stock entities, of which an earlier reading has told the kinds. */
function readFrames(
  file: CodinGameReplay,
  assets: Assets | undefined,
  title: string | undefined,
  added?: { view: RecordedView; stockKinds: Kind[] },
): Reading {
  const { names, seed, views } = file;
  const { view: recorded, stockKinds = [] } = added ?? {};
  const config = readConfig(assets);
  const gameTitle = title || config.title || assets?.title || 'CodinGame';
  const builder = new DrawnReplayBuilder({ ...STAGE, gameTitle, names, seed });
  const colors =
    recorded?.colors ?? COLORS.map((usual, player) => readHexColor(config.colors?.[player] ?? '') ?? usual);
  const world: World = { scale: 1, colors, names, images: new SdkImages(assets) };
  const entities = new SdkEntities(builder, world);
  const modules = new Set<string>();
  const keyFrames: Reading['keyFrames'] = { global: {}, frames: [] };
  let endScreen: KeyFrame['endScreen'];
  let duration = 1000;
  for (const kind of [...stockKinds, ...(recorded?.kinds ?? [])]) builder.create(kind);
  for (const image of recorded?.images ?? []) world.images.addRecorded(image);
  // A frame may use a sheet that a later one cuts.
  forEachView(views, (view) => readSheets(view).forEach((sheet) => world.images.cutSheet(sheet)));
  forEachView(views, (view, index) => {
    addSpeech(builder, file, index);
    const frame = readKeyFrame(view);
    if (!frame) return;
    if (frame.world)
      world.scale = Math.min(STAGE.width / frame.world.width, STAGE.height / frame.world.height);
    for (const module of frame.modules) modules.add(module);
    endScreen = frame.endScreen ?? endScreen;
    duration = clamp(frame.duration ?? duration, 0, DRAWN_LIMITS.turnMs);
    entities.addFrame(frame);
    for (const event of recorded?.frames[keyFrames.frames.length] ?? []) {
      if (event.type === 'state') builder.addState(event.entity, event.at, event.values, event.curves);
      else builder.add(event);
    }
    Object.assign(keyFrames.global, frame.global);
    keyFrames.frames.push({ data: frame.data, ms: builder.hasStarted ? duration : 0 });
    builder.closeFrame(duration);
  });
  if (!builder.hasStarted) throw new InputError('This CodinGame replay has no frames.');
  // A bot may have had its last say after the last key frame.
  if (builder.hasOpenFrame) builder.amendLastTurn();
  const { list, fonts } = world.images;
  const header = builder.header({
    background: '#000000',
    colors,
    files: list.files,
    images: [...list.images.values()],
    fonts: [...fonts.values()],
    toggles: listToggles([...config.toggles, ...(recorded?.toggles ?? [])], entities.toggles),
  });
  const replay = withResult(header, builder.turns, judge(builder, file, endScreen));
  return { replay, entities, world, modules, keyFrames };
}

function createViewJob({ replay, entities, world, keyFrames }: Reading): ViewJob {
  const { names, colors, scale } = world;
  const start = (replay.header.board as DrawnBoard).entities;
  return {
    names,
    colors,
    ...keyFrames,
    stock: { kinds: entities.kinds, start, turns: replay.turns.map(eventsOf), scale },
  };
}

/** Games from before the SDK have views in a text of their own, and some logs have none. Each frame is then an empty key frame. */
function withKeyFrames(file: CodinGameReplay): CodinGameReplay {
  if (file.views.some((view) => view.includes('{'))) return file;
  const length = Math.max(file.views.length, ...file.speech.map((frames) => frames.length));
  const views = Array.from({ length }, (_, index) => file.views[index] ?? '');
  return { ...file, views: views.map((view) => (view.startsWith('INTERMEDIATE_FRAME') ? view : '{}')) };
}

/** Any game of CodinGame's SDK, as a drawn replay. Position N is the end of key frame N. */
export async function importDrawing(given: CodinGameReplay, options: ImportOptions): Promise<Replay> {
  const file = withKeyFrames(given);
  const assets = options.assets?.('codingame');
  const stock = readFrames(file, assets, options.gameTitle);
  const recorded = await assets?.recordView?.(createViewJob(stock));
  for (const warning of listWarnings(stock, assets, recorded)) options.onWarning?.(warning);
  const view = recorded ?? (stock.entities.drawsSomething ? undefined : createNotice(stock));
  if (!view) return stock.replay;
  return readFrames(file, assets, options.gameTitle, { view, stockKinds: stock.entities.kinds }).replay;
}
