import { type Direction, STEPS } from '../../../engine/games/clash/commands.ts';
import type { ClashBoard, ClashEvent, ClashRobot } from '../../../engine/games/clash/events.ts';
import { clashPlayback } from '../../../engine/games/clash/playback.ts';
import type { ClashRules } from '../../../engine/games/clash/rules.ts';
import type { Point, SceneKit } from '../../render/scene.ts';

export type ClashKit = SceneKit<ClashRules, ClashBoard, ClashEvent>;

/** When things happen within a phase: first the deed, then its effect. */
export const BEAT = { aim: 0.2, impact: 0.45, death: 0.62, spawn: 0.55 } as const;

export const TURN_END = clashPlayback.phases.length;

export function ahead({ x, y }: Point, direction: Direction, distance: number): Point {
  return { x: x + STEPS[direction].dx * distance, y: y + STEPS[direction].dy * distance };
}

/** An event, with the robot that it is about as it was just before; for a spawn, as it arrives. */
export interface Cue {
  event: ClashEvent;
  robot: ClashRobot;
}

/** Changes the board as it goes. */
export function cuesOf(board: ClashBoard, events: readonly ClashEvent[], rules: ClashRules): Cue[] {
  const robots = new Map(board.units.map((robot) => [robot.id, robot]));
  return events.map((event) => {
    const before = { ...robots.get(event.unit)! };
    clashPlayback.apply(board, event, rules);
    if (event.type !== 'spawn') return { event, robot: before };
    const robot = board.units.at(-1)!;
    robots.set(robot.id, robot);
    return { event, robot: { ...robot } };
  });
}
