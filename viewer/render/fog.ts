// Shows a point of view in any scene: units fade in and out of sight, and fog lies on the cells that are not seen.

import type { Container } from 'pixi.js';
import type { Recording } from '../../engine/game/game.ts';
import { clamp, turnsOver } from '../../engine/replay/position.ts';
import { CELL, isSightEvent, knownMatch } from '../../engine/replay/viewpoint.ts';
import type { Board, Unit } from '../../formats/replay/model.ts';
import type { FullScene } from '../scenes/registry.ts';
import { noise, radial } from './brush.ts';
import { boundsOf, tilesIn } from './layout.ts';
import type { SceneKit } from './scene.ts';
import { fade, type Theme } from './theme.ts';

const COLORS = { dark: { fog: '#070a18', cloud: '#37437d' }, light: { fog: '#8790b3', cloud: '#dfe4f7' } };
const CLOUDS_PER_CELL = 0.13;
/** How much of the floor the fog covers. In a game that is explored, it covers the unknown cells wholly. */
const DENSITY = 0.58;
/** The part of a phase after which sight starts to change. */
const CHANGE_STARTS = 0.4;
/** In cells: the rounding of the fog's outer corners. */
const CORNER = 0.3;

/** How far sight has changed, from 0 to 1, so far through a phase. */
function changeBy(progress: number): number {
  return clamp((progress - CHANGE_STARTS) / (1 - CHANGE_STARTS), 0, 1);
}

/** The scene gets all the turn's units from its start, and each figure is shown only while its unit is known. */
function kitInFog(kit: SceneKit): SceneKit {
  const { recording, position } = kit;
  const { viewpoint } = recording;
  if (!viewpoint) return kit;
  const changes = kit.events.filter(isSightEvent);
  const figure = (unit: Unit): Container => {
    const own = changes.filter((event) => event.unit === unit.id);
    const made = kit.figure(unit);
    if (own.length === 0) return made;
    // The scene may fade the figure too, so the fog fades a parent of it.
    const veil = kit.layers.units.addChild(new kit.pixi.Container({ children: [made] }));
    veil.alpha = Number(own[0]!.type === 'sight:lost');
    for (const { type, phase } of own)
      kit.during([phase, phase + 1], (progress) => {
        veil.alpha = type === 'sight:lost' ? 1 - changeBy(progress) : changeBy(progress);
      });
    return made;
  };
  // A scene may play the turn before again, for what is still fading.
  const boardAt = (at: number): Board =>
    at === position - 1 ? viewpoint.boardWithArrivals(at) : recording.boardAt(at);
  return {
    ...kit,
    recording: Object.assign(Object.create(recording) as Recording, { boardAt }),
    board: viewpoint.boardWithArrivals(position),
    events: kit.events.filter((event) => !isSightEvent(event)),
    figure,
  };
}

/** Each density is one path, since cells that are filled one by one show seams. */
function paintCells(context: CanvasRenderingContext2D, densities: number[][], rounding: number): void {
  const levels = [...new Set([0, ...densities.flat()])].sort((a, b) => a - b);
  for (const [index, level] of [...levels.entries()].slice(1)) {
    // Each layer lies on those before it, and adds what they lack.
    context.globalAlpha = 1 - (1 - level) / (1 - levels[index - 1]!);
    const isClear = (x: number, y: number): boolean => (densities[y]?.[x] ?? 1) < level;
    context.beginPath();
    for (const [y, row] of densities.entries())
      for (const x of row.keys()) {
        const corner = (dx: number, dy: number): number =>
          isClear(x + dx, y) && isClear(x, y + dy) ? rounding : 0;
        if (!isClear(x, y))
          context.roundRect(x - 0.5, y - 0.5, 1, 1, [
            corner(-1, -1),
            corner(1, -1),
            corner(1, 1),
            corner(-1, 1),
          ]);
      }
    context.fill();
  }
}

/** Unexplored cells get soft edges and banks of cloud, so that they do not look like a part of the board. */
function paintClouds(context: CanvasRenderingContext2D, densities: number[][], theme: Theme): void {
  const puff = (color: string, x: number, y: number, radius: number, opacity: number): void => {
    context.globalAlpha = opacity;
    context.fillStyle = radial(context, [x, y, radius], color, fade(color, 0.7), fade(color, 0));
    context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  };
  const cells = densities.flatMap((row, y) =>
    row.flatMap((density, x) =>
      density > DENSITY ? { x, y, depth: (density - DENSITY) / (1 - DENSITY) } : [],
    ),
  );
  context.beginPath();
  context.rect(-0.5, -0.5, densities[0]!.length, densities.length);
  context.clip();
  for (const { x, y, depth } of cells)
    if ([-1, 1].some((step) => Math.min(densities[y + step]?.[x] ?? 1, densities[y]![x + step] ?? 1) < 1))
      puff(COLORS[theme].fog, x, y, 1.05, depth);
  for (const { x, y, depth } of cells)
    if (noise(x, y) < CLOUDS_PER_CELL) puff(COLORS[theme].cloud, x, y, 1.5 + 2 * noise(y, x, 1), 0.2 * depth);
}

function paintFog(context: CanvasRenderingContext2D, view: Parameters<FullScene['paint']>[1]): void {
  const { recording, position, scale, origin, theme, camera } = view;
  const phases = recording.game.phases.length;
  const begun = turnsOver(position * phases);
  const [from, to] = [begun, begun + 1].map(
    (phase) => recording.boardAt(Math.min(phase / phases, recording.end)).knownCells,
  );
  if (!from || !to) return;
  const isExplored = recording.game.remembers !== undefined;
  const densityOf = (cell: string | undefined): number =>
    cell === CELL.seen ? 0 : cell === CELL.unknown && isExplored ? 1 : DENSITY;
  const share = changeBy(position * phases - begun);
  const densities = from.map((row, y) =>
    Array.from(row, (cell, x) => densityOf(cell) + (densityOf(to[y]![x]) - densityOf(cell)) * share),
  );
  for (const tile of tilesIn(camera, boundsOf(recording.header.board, false))) {
    context.save();
    context.setTransform(scale, 0, 0, scale, origin.x + tile.x * scale, origin.y + tile.y * scale);
    context.fillStyle = COLORS[theme].fog;
    // A round corner would bare a bit of an unexplored cell.
    paintCells(context, densities, isExplored ? 0 : CORNER);
    if (isExplored) paintClouds(context, densities, theme);
    context.restore();
  }
}

/** A match and its scene, as a player knows them. */
export function observe<T extends { recording: Recording; scene: FullScene }>(whole: T, player: number): T {
  return { ...whole, recording: knownMatch(whole.recording, player), scene: withFog(whole.scene) };
}

const fogged = new WeakMap<FullScene, FullScene>();

/** The same scene, which can also draw a recording from `knownMatch`. */
export function withFog(scene: FullScene): FullScene {
  if (!fogged.has(scene))
    fogged.set(scene, {
      ...scene,
      drawTurn: (kit) => scene.drawTurn(kitInFog(kit)),
      paint(context, view) {
        scene.paint(context, view);
        if (view.recording.viewpoint) paintFog(context, view);
      },
    });
  return fogged.get(scene)!;
}
