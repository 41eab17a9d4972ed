import { applyDrawnEvent, checkLayers, eventsOf } from '../../../engine/games/drawn/board.ts';
import type { Recording } from '../../../engine/game/game.ts';
import type { DrawnBoard } from '../../../formats/drawn/model.ts';
import { messageOf, tooLarge } from '../../../formats/errors.ts';
import type { Interaction, Scene } from '../../render/scene.ts';
import { Images } from './images.ts';
import { Painter } from './painter.ts';
import { createItemFinder } from './items.ts';
import { Typesetter } from './text.ts';

/** A turn that takes no time would stall a clock that counts turns. */
const SHORTEST_TURN_MS = 10;
const USUAL_TURN_MS = 500;

function secondsOf(recording: Recording, turn: number): number {
  const [first] = eventsOf(recording.turnAt(turn));
  return Math.max(SHORTEST_TURN_MS, first?.type === 'duration' ? first.ms : USUAL_TURN_MS) / 1000;
}

/** Only its pictures are refused, so all else can still be done with such a replay. */
function checkPaintable(recording: Recording): void {
  const board = recording.boardAt(recording.start) as DrawnBoard;
  try {
    for (const turn of [undefined, ...recording.turns]) {
      for (const event of eventsOf(turn)) applyDrawnEvent(board, event);
      checkLayers(board);
    }
  } catch (error) {
    throw tooLarge(messageOf(error));
  }
}

/** Decodes the replay's images, so that painting never waits. */
export async function loadDrawnScene(opened: Recording): Promise<Scene> {
  const drawing = opened.game.drawing!;
  const { width, height } = opened.header.board;
  checkPaintable(opened);
  const images = await Images.decode(drawing);
  const painter = new Painter(images, new Typesetter(drawing.fonts, images));
  const toggles = new Map(drawing.toggles.map(({ name, on }) => [name, on]));
  const itemsAt = createItemFinder(toggles);
  const interaction: Interaction = {
    toggles,
    tooltipsAt: (recording, position, point) =>
      painter.itemsUnder(itemsAt(recording, position), point).flatMap(({ entity }) => entity.tooltip || []),
  };
  const durations = opened.turns.map(({ turn }) => secondsOf(opened, turn)).sort((a, b) => a - b);
  return {
    turnSeconds: durations[durations.length >> 1] ?? USUAL_TURN_MS / 1000,
    secondsOf,
    colors: drawing.colors,
    interaction,
    drawTurn() {},
    paint(context, { recording, position, scale, origin }) {
      const view = [scale, 0, 0, scale, origin.x, origin.y] as const;
      context.save();
      context.resetTransform();
      context.beginPath();
      context.rect(origin.x, origin.y, Math.round(width * scale), Math.round(height * scale));
      Object.assign(context, {
        globalAlpha: 1,
        globalCompositeOperation: 'source-over',
        fillStyle: drawing.background,
      });
      context.fill();
      context.clip();
      images.startPicture();
      painter.paint(context, itemsAt(recording, position), view);
      context.restore();
    },
  };
}
