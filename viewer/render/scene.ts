import type { gsap } from 'gsap';
import type { Container, Graphics, Sprite } from 'pixi.js';
import type { Recording } from '../../engine/game/game.ts';
import type { Board, GameEvent, Rules, Unit } from '../../formats/replay/model.ts';
import type { Theme } from './theme.ts';

/**
 * In cells. Whole numbers are the centres of cells, so the board's top left corner is at -0.5, -0.5.
 * A continuous board starts at 0, 0, and there "a cell" means a length of 1.
 */
export interface Point {
  x: number;
  y: number;
}

/** In cells, from its top left corner. */
export interface Box extends Point {
  width: number;
  height: number;
}

/** Draws with the canvas API, where a length of 1 is one cell. */
export type Paint = (context: CanvasRenderingContext2D) => void;

/** A stretch of a turn, counted in phases. Below 0, it began in the turn before. */
export type Span = readonly [from: number, to: number];

export interface NumberStyle {
  /** The height of a digit, in cells. */
  size: number;
  color: string;
  outline?: string;
}

/** Ready-made animations. Colours are `#rrggbb`, and a radius is in cells. */
export interface Effects {
  /** A ring that spreads and fades. */
  ring(span: Span, at: Point, color: string, radius: number): void;
  /** A soft light that flares and fades. */
  glow(span: Span, at: Point, color: string, radius: number): void;
  /** Splinters that fly outwards, seeded by their place and time. */
  sparks(span: Span, at: Point, color: string, radius: number, count?: number): void;
  /** A number that pops up, rises and fades, such as `-2`. */
  popup(span: Span, at: Point, text: string, color: string): void;
}

/** What a scene draws one turn with. Everything that it makes is thrown away with that turn. */
export interface SceneKit<R extends Rules = Rules, B extends Board = Board, E extends GameEvent = GameEvent> {
  readonly recording: Recording<R, B, E>;
  /** The whole position that the turn starts from. */
  readonly position: number;
  /** The board at `position`. It is yours to change. */
  readonly board: B;
  /** The game's events in the turn. There are none at the end of the replay. */
  readonly events: readonly E[];
  /** The board's own area. */
  readonly bounds: Box;
  /** The scene's, or its default. */
  readonly unitSize: number;
  readonly theme: Theme;
  /** By player. */
  readonly colors: readonly string[];
  readonly pixi: { Container: typeof Container; Graphics: typeof Graphics; Sprite: typeof Sprite };
  /** From bottom to top. All but `floor` and `labels` are cut off at the edge of the board. */
  readonly layers: Readonly<Record<'floor' | 'ground' | 'units' | 'effects' | 'labels', Container>>;
  /**
   * A paused gsap timeline on which a phase lasts 1, so an event's animation starts at `event.phase`.
   * Do not let two tweens of one property overlap: where the second starts from would depend on the frame rate.
   */
  readonly timeline: ReturnType<typeof gsap.timeline>;
  readonly effects: Effects;
  /** Calls `update` on each frame from the start of the span: with 0 to 1 inside it, and with 1 after it. */
  during(span: Span, update: (progress: number) => void, ease?: string): void;
  /** Something that is there only inside the span. It is not made until it is seen. */
  briefly<T extends Container>(
    span: Span,
    layer: Container,
    create: () => T,
    update: (item: T, progress: number) => void,
  ): void;
  /**
   * A picture that is painted once, at the sharpness of the screen, and then kept under `key`. So the key must name
   * all that `paint` depends on, but for the replay's header and the theme. `area` is the part that is kept: a box, or
   * the side of a square around 0, 0 (default 1).
   */
  sprite(key: string, paint: Paint, area?: number | Box): Sprite;
  /** Digits and the signs `+`, `-` and `/`, centred on 0, 0. They need no font. */
  number(text: string | number, style: NumberStyle): Sprite;
  /** Puts an item on the nearest whole pixel, where a sprite that is not scaled or turned draws many times faster. */
  place<T extends Container>(item: T, at: Point): T;
  /**
   * An empty container on the unit's cell, in the `units` layer. The selection mark follows it. If the unit has HP,
   * bots' drawings keep off the child whose `label` is `hp`, or else off the whole figure.
   */
  figure(unit: Unit): Container;
}

export interface PanelRow {
  label: string;
  value: string;
}

/** @internal What the player's tooltips and toggles ask of a drawn replay's scene. */
export interface Interaction {
  /** By name. A change shows on the next picture. */
  readonly toggles: Map<string, boolean>;
  tooltipsAt(recording: Recording, position: number, point: Point): string[];
}

/**
 * How a game looks.
 * @experimental It may change in a minor release.
 */
export interface Scene<R extends Rules = Rules, B extends Board = Board, E extends GameEvent = GameEvent> {
  /** How long a turn lasts at speed 1. */
  readonly turnSeconds: number;
  /** By player, as `#rrggbb`. The default ones suit colour-blind people. */
  readonly colors?: readonly string[];
  /** Room around the board for a frame, in cells. */
  readonly margin?: number;
  /**
   * The width of a typical unit, to which effects, the selection mark and the debugger's drawings are scaled.
   * By default a cell, or on a continuous board a thirtieth of its longer side.
   */
  readonly unitSize?: number;
  /** @internal */
  readonly interaction?: Interaction;
  /** Draws the board at rest, and puts the turn that follows on the timeline. */
  drawTurn(kit: SceneKit<R, B, E>): void;
  /** @internal How long this turn lasts, where turns differ. */
  secondsOf?(recording: Recording<R, B, E>, turn: number): number;
  /** @internal Paints the whole picture with the canvas API. A length of 1 is `scale` pixels, and 0, 0 is at `origin`. */
  paint?(
    context: CanvasRenderingContext2D,
    view: {
      recording: Recording<R, B, E>;
      position: number;
      scale: number;
      origin: Point;
      theme: Theme;
      camera?: Box & { tiled?: boolean };
    },
  ): void;
  /** Paints in the square from -0.5 to 0.5. */
  paintAvatar?(context: CanvasRenderingContext2D, player: number, color: string): void;
  /** Goes under the figures in a player's panel. The position may be fractional. */
  panelRows?(recording: Recording<R, B, E>, position: number, player: number): PanelRow[];
}

// A user's game imports its own copy of botreel, so the copies share the list through the global object.
const shared = globalThis as Record<symbol, Map<string, Scene> | undefined>;
const registered = (shared[Symbol.for('botreel.scenes')] ??= new Map<string, Scene>());

/**
 * Gives a game its look in the viewer and in exports.
 * @experimental It may change in a minor release.
 */
export function registerScene<R extends Rules, B extends Board, E extends GameEvent>(
  gameId: string,
  scene: Scene<R, B, E>,
): void {
  registered.set(gameId, scene);
}

export function registeredScene(gameId: string): Scene | undefined {
  return registered.get(gameId);
}
