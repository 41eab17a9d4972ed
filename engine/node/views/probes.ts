// Finds out what a view's options and its pointer do, by trying them.

import type * as PIXI from 'pixi6';
import type { DrawnEvent, Toggle } from '../../../formats/drawn/model.ts';
import { DRAWN_LIMITS } from '../../../formats/limits.ts';
import { type RecordedView, STAGE } from '../../games/drawn/sdk/recorded-view.ts';
import type { Pixi } from './browser.ts';
import type { DisplayTree, Figure, Tooltip } from './display-tree.ts';
import { outlineOf, type Part } from './shapes.ts';

export interface ViewOption {
  title?: string;
  values?: Record<string, unknown>;
  get?(): unknown;
  set?(value: unknown): void;
  enabled?(): unknown;
}

/** An option as a choice between its default and one other value. */
export interface Switch extends Toggle {
  flip(isFlipped: boolean): void;
  /** False once it has thrown, or made objects of its own, which a toggle could not show. */
  fits: boolean;
}

export function toSwitch(option: ViewOption, index: number): Switch | undefined {
  if (!option.get || !option.set || (option.enabled && !option.enabled())) return undefined;
  const usual = option.get();
  const entries = Object.entries(option.values ?? {});
  const others = entries.filter(([, value]) => value !== usual);
  const named = (pattern: RegExp): [string, unknown] | undefined =>
    others.find(([label]) => pattern.test(label));
  const [off, on] = [named(/^off$/i), named(/^on$/i)];
  const other = off ?? on ?? others[0];
  if (!other) return undefined;
  const title = `${option.title ?? index}${off || on ? '' : `: ${other[0]}`}`.slice(0, DRAWN_LIMITS.name);
  return {
    name: title,
    title,
    on: Boolean(off),
    fits: true,
    flip: (isFlipped) => option.set!(isFlipped ? other[1] : usual),
  };
}

function attempt<T>(act: () => T): T | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

function descendants(roots: readonly PIXI.DisplayObject[]): PIXI.DisplayObject[] {
  const all = [...roots];
  for (const object of all) for (const child of (object as PIXI.Container).children ?? []) all.push(child);
  return all;
}

/** Flips each switch and back, and notes the objects that come or go with it. */
export function findConditions(
  roots: readonly PIXI.DisplayObject[],
  switches: readonly Switch[],
  redraw: () => void,
): DisplayTree['conditions'] {
  const conditions: DisplayTree['conditions'] = new Map();
  const objects = descendants(roots);
  const look = (): boolean[] => objects.map(({ visible }) => Boolean(visible));
  let before = look();
  for (const option of switches.filter(({ fits }) => fits)) {
    const { name, on, flip } = option;
    const tried = attempt(() => {
      flip(true);
      redraw();
      return { flipped: look(), count: descendants(roots).length };
    });
    attempt(() => flip(false));
    redraw();
    option.fits = tried !== undefined && tried.count <= Math.max(objects.length, descendants(roots).length);
    const flipped = (option.fits && tried?.flipped) || before;
    const after = look();
    for (const [index, object] of objects.entries()) {
      const shownByDefault = before[index]!;
      if (flipped[index] === shownByDefault || after[index] !== shownByDefault) continue;
      // What any of several options would show goes with the first.
      if (!conditions.has(object)) conditions.set(object, { shownByDefault, all: [] });
      else if (!shownByDefault) continue;
      conditions.get(object)!.all.push([name, shownByDefault === on]);
    }
    before = after;
  }
  return conditions;
}

/** Gives the switches that make toggles. What hangs on any other stays as it is by default. */
export function settleToggles(
  frames: DrawnEvent[][],
  switches: readonly Switch[],
): Pick<RecordedView, 'frames' | 'toggles'> {
  const used = new Set<Switch>();
  const settle = (event: DrawnEvent): DrawnEvent | [] => {
    if (event.type !== 'toggle') return event;
    const option = switches.find(({ name }) => name === event.name)!;
    used.add(option);
    if (option.fits) return event;
    // A toggle that the replay does not list is off.
    return (event.when === 'on') === option.on ? [] : { ...event, when: 'on' };
  };
  return {
    frames: frames.map((events) => events.flatMap(settle)),
    toggles: switches
      .filter((option) => option.fits && used.has(option))
      .map(({ name, title, on }) => ({ name, title, on })),
  };
}

export interface TooltipManager {
  registry?: { element: PIXI.DisplayObject; getText(x: number): unknown }[];
  getGlobalText?: ((pointer: PIXI.InteractionData) => unknown) | null;
}

const MOST_HOVERED = 300;
const FAR_AWAY = { x: -1e5, y: -1e5 };
/** In pixels, between the points at which the stage is searched for places with a text. */
const GRID = 6;
const LEAST_PLACE_POINTS = 6;

/** A game may expect the pointer only where it has something to say. */
function askForText(ask: () => unknown): string {
  const text = attempt(ask);
  return typeof text === 'string' ? text.trim() : '';
}

function invisible({ kind, values }: Part): Part {
  return { kind, values: { ...values, fillAlpha: 0 } };
}

/** Around a convex place that is given as rows of grid points, from top to bottom. */
function outlineOfRows(rows: Map<number, [left: number, right: number]>): number[] {
  const side = (end: 0 | 1): number[][] =>
    [...rows]
      .flatMap(([y, ends]) => [y, y + GRID].map((edge) => [ends[end] + end * GRID, edge]))
      .filter(([x], at, all) => all[at - 1]?.[0] !== x || all[at + 1]?.[0] !== x);
  return [...side(0), ...side(1).reverse()].flat();
}

export class Pointer {
  private places: { x: number; y: number; values: Part['values'] }[] | undefined;

  constructor(
    private readonly pixi: Pixi,
    private readonly stage: PIXI.Container,
    private readonly managers: () => TooltipManager[],
  ) {}

  /** The tooltips of objects: from the managers' registries, or without any, by hovering. */
  findTooltips(): DisplayTree['tooltips'] {
    const registries = this.managers().flatMap(({ registry }) => (Array.isArray(registry) ? [registry] : []));
    const entries = registries.length > 0 ? registries.flat() : this.hoverEntries();
    const tooltips = new Map<PIXI.DisplayObject, Tooltip>();
    for (const entry of entries) {
      const { element } = entry;
      if (!element?.transform || !element.parent || !element.worldVisible) continue;
      const text = askForText(() => entry.getText(this.centreOf(element).x));
      if (text) tooltips.set(element, { text, area: invisible(outlineOf(this.areaOf(element))) });
    }
    return tooltips;
  }

  /** The tooltips that depend on where the pointer is, such as those of a board's cells. */
  readPlaces(): Figure[] {
    const manager = this.managers().find(({ getGlobalText }) => getGlobalText);
    if (!manager) return [];
    this.updateTransforms();
    const textAt = (x: number, y: number): string =>
      askForText(() => manager.getGlobalText!(this.pointerAt({ x, y })));
    this.places ??= this.findPlaces(textAt);
    return this.places.map(({ x, y, values }, key) => ({
      key,
      kind: 'polygon',
      values,
      tooltip: textAt(x, y),
    }));
  }

  /** A place is where the text is the same. Coordinates that change with every pixel make none. */
  private findPlaces(textAt: (x: number, y: number) => string): NonNullable<Pointer['places']> {
    const areas = new Map<string, { points: PIXI.IPointData[]; rows: Map<number, [number, number]> }>();
    for (let y = 0; y < STAGE.height; y += GRID) {
      for (let x = 0; x < STAGE.width; x += GRID) {
        const point = { x: x + GRID / 2, y: y + GRID / 2 };
        const text = textAt(point.x, point.y);
        if (!text) continue;
        if (!areas.has(text)) areas.set(text, { points: [], rows: new Map() });
        const { points, rows } = areas.get(text)!;
        points.push(point);
        rows.set(y, [rows.get(y)?.[0] ?? x, x]);
      }
    }
    const places = [...areas.values()].filter(({ points }) => points.length >= LEAST_PLACE_POINTS);
    if (places.length < areas.size / 2) return [];
    return places.map(({ points, rows }) => {
      const { y } = points[points.length >> 1]!;
      const row = points.filter((point) => point.y === y);
      return { ...row[row.length >> 1]!, values: { points: outlineOfRows(rows), fillAlpha: 0 } };
    });
  }

  /** An object's tooltip is the hidden text that shows when the pointer is on it. */
  private hoverEntries(): NonNullable<TooltipManager['registry']> {
    const objects = descendants([this.stage]);
    const listens = (object: PIXI.DisplayObject, type: string): boolean =>
      object.interactive && (type in object || object.listenerCount(type) > 0);
    const movers = objects.filter((object) => listens(object, 'mousemove'));
    const targets = objects.filter((object) => listens(object, 'mouseover') || listens(object, 'mousemove'));
    if (targets.length === 0) return [];
    const labels = objects.filter(
      (object): object is PIXI.Text => object instanceof this.pixi.Text && !object.worldVisible,
    );
    const point = (element: PIXI.DisplayObject, type: string, at: PIXI.IPointData): void => {
      const event = { data: this.pointerAt(at), target: element, stopPropagation() {} };
      const send = (object: PIXI.DisplayObject, name: string): void => {
        object.emit(name, event);
        (object as unknown as Record<string, ((event: object) => void) | undefined>)[name]?.(event);
      };
      send(element, type);
      // Twice, since the object that writes the tooltip may come before one that notes the pointer.
      for (const mover of [...movers, ...movers]) send(mover, 'mousemove');
    };
    this.updateTransforms();
    const isLayer = (object: PIXI.DisplayObject): boolean => object.parent === this.stage;
    return targets
      .filter((element) => !isLayer(element) && element.worldVisible)
      .slice(0, MOST_HOVERED)
      .map((element) => ({
        element,
        getText: () => {
          try {
            point(element, 'mouseover', this.centreOf(element));
            return labels.flatMap((label) => (label.worldVisible ? label.text : [])).join('\n');
          } finally {
            point(element, 'mouseout', FAR_AWAY);
          }
        },
      }));
  }

  private updateTransforms(): void {
    this.stage.getBounds();
  }

  private areaOf(element: PIXI.DisplayObject): PIXI.IShape {
    const { hitArea } = element;
    return hitArea && 'type' in hitArea ? (hitArea as PIXI.IShape) : element.getLocalBounds();
  }

  private centreOf(element: PIXI.DisplayObject): PIXI.IPointData {
    const area = this.areaOf(element);
    const { x, y, width, height } = area instanceof this.pixi.Rectangle ? area : element.getLocalBounds();
    return element.toGlobal({ x: x + width / 2, y: y + height / 2 });
  }

  private pointerAt({ x, y }: PIXI.IPointData): PIXI.InteractionData {
    const pointer = new this.pixi.InteractionData();
    pointer.global.set(x, y);
    return pointer;
  }
}
