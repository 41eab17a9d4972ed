import { type KeyFrame, readKeyFrame, readSheets } from '../../../../formats/codingame/key-frame.ts';
import type { CodinGameReplay } from '../../../../formats/codingame/replay-file.ts';
import {
  readConfigScript,
  readViewSettings,
  type ViewConfig,
} from '../../../../formats/codingame/scripts.ts';
import { readHexColor } from '../../../../formats/drawn/properties.ts';
import { DRAWN_LIMITS } from '../../../../formats/limits.ts';
import { InputError } from '../../../../formats/errors.ts';
import { withResult } from '../../../../formats/replay/digest.ts';
import type { Replay, Verdict } from '../../../../formats/replay/model.ts';
import { plural } from '../../../../formats/text.ts';
import { DrawnReplayBuilder } from '../builder.ts';
import { type Assets, type ImportOptions, someOf } from '../image-list.ts';
import { clamp } from '../../../replay/position.ts';
import { SdkEntities, withNames, type World } from './entities.ts';
import { SdkImages } from './images.ts';
import type { Toggle } from '../../../../formats/drawn/model.ts';

const STAGE = { width: 1920, height: 1080 };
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
    const { stdout, stderr } = frames[view] ?? {};
    if (typeof stdout === 'string' || stderr)
      builder.addSpeech(player, { output: stdout?.replace(/\r?\n$/, ''), stderr: stderr ?? undefined });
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

function listWarnings(
  entities: SdkEntities,
  { images }: World,
  modules: Set<string>,
  assets: Assets | undefined,
): string[] {
  const { missing } = images;
  const lacking = `${plural(missing.size, 'image or font', 'images or fonts')} (${someOf(missing)})`;
  return [
    modules.size > 0 &&
      `The game has modules of its own (${someOf(modules, 12)}). What they draw is left out.`,
    entities.unknown.size > 0 &&
      `These types and keys are unknown, and are left out: ${someOf(entities.unknown, 12)}.`,
    missing.size > 0 &&
      (assets
        ? `The assets lack ${lacking}. An image must be a PNG, JPEG, GIF or WebP file.`
        : `Placeholders stand for ${lacking}. They are in the game's repository, under src/main/resources/view: import the replay with that folder as --assets.`),
  ].filter((warning) => warning !== false);
}

/** Any game of CodinGame's SDK, as a drawn replay. Position N is the end of key frame N. */
export async function importDrawing(file: CodinGameReplay, options: ImportOptions): Promise<Replay> {
  const { names, seed, views } = file;
  const assets = options.assets?.('codingame');
  const config = readConfig(assets);
  const gameTitle = options.gameTitle || config.title || assets?.title || 'CodinGame';
  const builder = new DrawnReplayBuilder({ ...STAGE, gameTitle, names, seed });
  const colors = COLORS.map((usual, player) => readHexColor(config.colors?.[player] ?? '') ?? usual);
  const world: World = { scale: 1, colors, names, images: new SdkImages(assets) };
  const entities = new SdkEntities(builder, world);
  const modules = new Set<string>();
  let endScreen: KeyFrame['endScreen'];
  let duration = 1000;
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
    builder.closeFrame(duration);
  });
  if (!builder.hasStarted) throw new InputError('This CodinGame replay has no key frame.');
  // A bot may have had its last say after the last key frame.
  if (builder.hasOpenFrame) builder.amendLastTurn();
  for (const warning of listWarnings(entities, world, modules, assets)) options.onWarning?.(warning);
  const { list, fonts } = world.images;
  const header = builder.header({
    background: '#000000',
    colors,
    files: list.files,
    images: [...list.images.values()],
    fonts: [...fonts.values()],
    toggles: listToggles(config.toggles, entities.toggles),
  });
  return withResult(header, builder.turns, judge(builder, file, endScreen));
}
