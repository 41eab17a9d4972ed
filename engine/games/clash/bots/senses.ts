import type { Strategy } from '../../../game/game.ts';
import { type Command, DIRECTIONS, STEPS } from '../commands.ts';
import { type ClashView, seen, type Square, squaresOf } from '../view.ts';

/** Each direction with its index, in the order up, right, down, left. */
export const WAYS = DIRECTIONS.map((name, direction) => ({ direction, ...STEPS[name] }));

export type Way = (typeof WAYS)[number];

/** A strategy in which each robot decides from its own view alone. */
export function eachRobot(decide: (square: Square) => Command): Strategy<ClashView> {
  return (view) => squaresOf(view).map(decide);
}

/** The robots in the 3 by 3 square around a cell, the one in the middle included. */
export function withinBlast(square: Square, x = 0, y = 0): number[] {
  const around = [-1, 0, 1];
  return around.flatMap((dy) => around.map((dx) => seen(square, x + dx, y + dy))).filter((hp) => hp !== 0);
}

/** The way to the neighbouring enemy with the least HP. */
export function weakestNeighbour(square: Square): Way | undefined {
  const hpAt = ({ dx, dy }: Way): number => -seen(square, dx, dy);
  return WAYS.filter((way) => hpAt(way) > 0).sort((a, b) => hpAt(a) - hpAt(b))[0];
}

/** The ways to empty cells. */
export function openWays(square: Square): Way[] {
  return WAYS.filter(({ dx, dy }) => seen(square, dx, dy) === 0);
}

export function enemiesBeside(square: Square, x: number, y: number): number {
  return WAYS.filter(({ dx, dy }) => seen(square, x + dx, y + dy) < 0).length;
}

/** The robot that is looking counts too. */
export function friendsBeside(square: Square, x: number, y: number): number {
  return WAYS.filter(({ dx, dy }) => seen(square, x + dx, y + dy) > 0).length;
}
