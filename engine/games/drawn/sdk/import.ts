import { type KeyFrame, readKeyFrame } from '../../../../formats/codingame/key-frame.ts';
import type { CodinGameReplay } from '../../../../formats/codingame/replay-file.ts';
import {
  readConfigScript,
  readViewSettings,
  type ViewConfig,
} from '../../../../formats/codingame/view-config.ts';
import { readHexColor } from '../../../../formats/drawn/color.ts';
import { DRAWN_LIMITS } from '../../../../formats/drawn/limits.ts';
import { InputError } from '../../../../formats/errors.ts';
import { withResult } from '../../../../formats/replay/digest.ts';
import type { Replay } from '../../../../formats/replay/model.ts';
import { plural } from '../../../../formats/text.ts';
import { DrawnReplayBuilder } from '../builder.ts';
import { type Assets, type ImportOptions, someOf } from '../image-list.ts';
import { clamp } from '../../../replay/position.ts';
import { SdkEntities } from './entities.ts';
import { SdkImages } from './images.ts';
import { withNames, type World } from './values.ts';

const STAGE = { width: 1920, height: 1080 };
const COLORS = ['#ff1d5c', '#22a1e4', '#ff8f16', '#6ac371', '#9975e2', '#3ac5ca', '#de6ddf', '#ff0000'];

function configOf(assets: Assets | undefined): ViewConfig {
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

function reasonOf({ labels }: NonNullable<KeyFrame['endScreen']>, names: readonly string[]): string {
  const told = names.flatMap((name, player) => (labels[player] ? `${name}: ${labels[player]}` : []));
  return withNames(told.join(' · '), names);
}

function warnings(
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
export function importDrawing(file: CodinGameReplay, options: ImportOptions): Replay {
  const { names, seed, views } = file;
  const assets = options.assets?.('codingame');
  const config = configOf(assets);
  const gameTitle = config.title || assets?.title || 'CodinGame';
  const builder = new DrawnReplayBuilder({ ...STAGE, gameTitle, names, seed });
  const colors = COLORS.map((usual, player) => readHexColor(config.colors?.[player] ?? '') ?? usual);
  const world: World = { scale: 1, colors, names, images: new SdkImages(assets) };
  const entities = new SdkEntities(builder, world);
  const modules = new Set<string>();
  let endScreen: KeyFrame['endScreen'];
  let duration = 1000;
  for (const [index, view] of views.entries()) {
    try {
      addSpeech(builder, file, index);
      const frame = readKeyFrame(view);
      if (!frame) continue;
      if (frame.world)
        world.scale = Math.min(STAGE.width / frame.world.width, STAGE.height / frame.world.height);
      for (const module of frame.modules) modules.add(module);
      endScreen = frame.endScreen ?? endScreen;
      duration = clamp(frame.duration ?? duration, 0, DRAWN_LIMITS.turnMs);
      entities.addFrame(frame);
      builder.closeFrame(duration);
    } catch (error) {
      if (error instanceof InputError)
        error.message = `View ${index} of the CodinGame replay: ${error.message}`;
      throw error;
    }
  }
  if (!entities.drawsSomething) {
    const cause =
      modules.size > 0 ? ` without the game's own modules (${someOf(modules, 12)}), which are code` : '';
    throw new InputError(
      `This CodinGame replay is of another game than Clash of Bots, and draws nothing${cause}.`,
    );
  }
  // A bot may have had its last say after the last key frame.
  if (builder.hasOpenFrame) builder.amendLastTurn();
  for (const warning of warnings(entities, world, modules, assets)) options.onWarning?.(warning);
  const { list, fonts } = world.images;
  const header = builder.header({
    background: '#000000',
    colors,
    files: list.files,
    images: [...list.images.values()],
    fonts: [...fonts.values()],
    toggles: config.toggles.slice(0, DRAWN_LIMITS.toggles),
  });
  const scores = file.scores ?? (endScreen?.scores.length === names.length ? endScreen.scores : null);
  return withResult(header, builder.turns, builder.verdict(scores, endScreen && reasonOf(endScreen, names)));
}
