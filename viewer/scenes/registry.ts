import type { Recording } from '../../engine/game/game.ts';
import { paintDisc, plainScene } from './plain.ts';
import { boundsOf } from '../render/layout.ts';
import { type Box, registeredScene, type Scene } from '../render/scene.ts';
import { PLAYER_COLORS } from '../render/theme.ts';

/** The one list of built-in scenes. A page fetches only those that it shows. */
const builtIn = new Map<string, () => Promise<Scene>>([
  ['clash', async () => (await import('./clash/scene.ts')).clashScene],
  ['roguelike', async () => (await import('./roguelike/scene.ts')).roguelikeScene],
]);

export interface FullScene extends Required<Omit<Scene, 'interaction'>>, Pick<Scene, 'interaction'> {
  /** The board with its margin: what the camera sees when it is not moved in. */
  readonly area: Box;
}

const UNITS_ACROSS_A_WORLD = 30;

async function sceneOf(recording: Recording): Promise<Scene> {
  const { id, drawing } = recording.game;
  if (drawing && !import.meta.env.WITHOUT_DRAWN)
    return (await import('./drawn/scene.ts')).loadDrawnScene(recording);
  return registeredScene(id) ?? (await builtIn.get(id)?.()) ?? plainScene;
}

/** A game's scene, with defaults for what it leaves out, and with its images decoded. A game that has none gets a plain one. */
export async function loadScene(recording: Recording): Promise<FullScene> {
  const {
    header: { board },
    isContinuous,
  } = recording;
  const scene = await sceneOf(recording);
  return {
    turnSeconds: scene.turnSeconds,
    colors: PLAYER_COLORS.map((color, player) => scene.colors?.[player] ?? color),
    margin: scene.margin ?? 0,
    area: boundsOf(board, isContinuous, scene.margin),
    unitSize:
      scene.unitSize ?? (isContinuous ? Math.max(board.width, board.height) / UNITS_ACROSS_A_WORLD : 1),
    interaction: scene.interaction,
    secondsOf: (...turn) => scene.secondsOf?.(...turn) ?? scene.turnSeconds,
    paint: (...picture) => scene.paint?.(...picture),
    drawTurn: (kit) => scene.drawTurn(kit),
    paintAvatar: scene.paintAvatar?.bind(scene) ?? ((context, _, color) => paintDisc(context, color)),
    panelRows: (...place) => scene.panelRows?.(...place) ?? [],
  };
}
