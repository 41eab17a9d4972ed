// Stands in for the files of CodinGame's SDK that view modules import.

import type * as PIXI from 'pixi6';
import type { DrawnEvent, Entity, StateEvent } from '../../../formats/drawn/model.ts';
import { combineColors, hexColor, type AllValues } from '../../../formats/drawn/properties.ts';
import { EASINGS, interpolate, valuesOf } from '../../games/drawn/interpolate.ts';
import { STAGE, type ViewJob } from '../../games/drawn/sdk/recorded-view.ts';
import { clamp } from '../../replay/position.ts';
import type { Pixi } from './browser.ts';
import type { DisplayTree } from './display-tree.ts';

const lerp = (a: number, b: number, u: number): number => a + (b - a) * u;
const unlerpUnclamped = (a: number, b: number, value: number): number => (value - a) / (b - a);

const UTILS = {
  lerp,
  unlerpUnclamped,
  unlerp: (a: number, b: number, value: number) => clamp(unlerpUnclamped(a, b, value), 0, 1),
  lerpPosition: (a: PIXI.IPointData, b: PIXI.IPointData, u: number) => ({
    x: lerp(a.x, b.x, u),
    y: lerp(a.y, b.y, u),
  }),
  lerpColor: (a: number, b: number, u: number) =>
    Number.parseInt(combineColors(hexColor(a), hexColor(b), (from, to) => lerp(from, to, u)).slice(1), 16),
  lerpAngle(a: number, b: number, u: number, most = Infinity) {
    const turn = b - a - 2 * Math.PI * Math.round((b - a) / (2 * Math.PI));
    return Math.abs(turn) > most ? b : a + turn * u;
  },
  fitAspectRatio: (width: number, height: number, boxWidth: number, boxHeight: number, padding = 0) =>
    Math.min((boxWidth - padding) / width, (boxHeight - padding) / height),
  randInt: (bound: number) => Math.floor(Math.random() * bound),
};

const TRANSITIONS = {
  bell: (u: number) => 4 * u * (1 - u),
  ease: EASINGS['in-out'],
  easeIn: EASINGS.in,
  easeOut: EASINGS.out,
  elastic: EASINGS.elastic,
};

/** The SDK's own modules are not run, since the importer reads their data. */
export class StockModule {
  static toggles: Record<string, unknown> = {};
  static defineToggle(option: { toggle: string; default?: unknown }): object {
    StockModule.toggles[option.toggle] = option.default;
    return {};
  }
}

export class StockEntityModule extends StockModule {}

interface StockEntity {
  id: number;
  container: PIXI.Container;
  graphics: PIXI.Container;
  parent: StockEntity | null;
  currentState: object;
  /** By frame, so far. Each has only its latest. */
  states: Record<number, object[]>;
}

/** The stock entities as objects that draw nothing, for modules that look at them or hang something on them. */
export class StockEntities {
  readonly entities = new Map<number, StockEntity>();
  readonly container: PIXI.Container;
  /** From the game's coordinates to the stage's. */
  readonly coeff: number;
  private readonly states: Entity[];
  private readonly groups: PIXI.Container[] = [];
  private frame = 0;
  private pending = new Map<number, { since: number; events: StateEvent[] }>();

  constructor(
    private readonly pixi: Pixi,
    private readonly stock: ViewJob['stock'],
  ) {
    this.coeff = stock.scale;
    this.container = new pixi.Container();
    this.states = stock.kinds.map((kind, index) => stock.start[index] ?? { kind });
    for (const [index, { kind }] of this.states.entries()) {
      const container = this.container.addChild(new pixi.Container());
      const isText = kind === 'text' || kind === 'bitmap-text';
      const graphics =
        kind === 'group' ? new pixi.Container() : isText ? new pixi.Text('') : new pixi.Sprite();
      container.addChild(graphics).renderable = kind === 'group';
      if (kind === 'group') this.groups.push(graphics);
      this.entities.set(index + 1, {
        id: index + 1,
        container,
        graphics,
        parent: null,
        currentState: {},
        states: {},
      });
    }
    for (const [index, state] of this.states.entries()) this.show(index + 1, state, valuesOf(state));
  }

  startFrame(frame: number): void {
    this.frame = frame;
    this.pending = new Map();
    for (const event of (this.stock.turns[frame - 1] ?? []) as DrawnEvent[]) {
      if (event.type === 'state' && !this.pending.get(event.entity)?.events.push(event))
        this.pending.set(event.entity, { since: 0, events: [event] });
    }
  }

  moveTo(at: number): void {
    for (const [id, steps] of this.pending) {
      const after = ({ values }: StateEvent): Entity => {
        const state = this.states[id - 1]!;
        return { ...state, values: { ...state.values, ...values } };
      };
      while (steps.events[0] && steps.events[0].at <= at) {
        steps.since = steps.events[0].at;
        this.states[id - 1] = after(steps.events.shift()!);
      }
      const [state, next] = [this.states[id - 1]!, steps.events[0]];
      if (!next) this.pending.delete(id);
      const u = next ? unlerpUnclamped(steps.since, next.at, at) : 0;
      this.show(id, state, next ? interpolate(state, after(next), next.curves, u) : valuesOf(state));
    }
  }

  /** A camera moves groups, which the stock entities will not follow. So neither may what hangs on them. Tells whether any was moved. */
  resetGroups(): boolean {
    const moved = this.groups.filter(({ x, y, scale }) => x !== 0 || y !== 0 || scale.x !== 1);
    for (const group of moved) group.setTransform();
    return moved.length > 0;
  }

  private show(id: number, state: Entity, values: AllValues): void {
    const entity = this.entities.get(id);
    if (!entity) return;
    const { x, y, z, scaleX, scaleY, alpha, image, text, images } = values;
    const [rotation, visible] = [
      (values.rotation * Math.PI) / 180,
      state.values !== undefined && values.visible,
    ];
    const { container, graphics } = entity;
    entity.currentState = { ...values, rotation, visible, zIndex: z, images: images?.join() };
    entity.states[this.frame] = [entity.currentState];
    Object.assign(container.setTransform(x, y, 1, 1, rotation), { alpha, visible }).scale.set(scaleX, scaleY);
    if (graphics instanceof this.pixi.Text) graphics.text = text;
    else if (image) Object.assign(graphics, { texture: this.pixi.utils.TextureCache[image] });
    for (const child of state.values?.children ?? []) {
      const member = this.entities.get(child);
      if (member && member.parent !== entity)
        graphics.addChild(Object.assign(member, { parent: entity }).container);
    }
  }
}

function createRenderer(pixi: Pixi, tree: DisplayTree): object {
  type Target = PIXI.RenderTexture | { renderTexture?: PIXI.RenderTexture; clear?: boolean } | undefined;
  return {
    ...STAGE,
    // Games leave their fog out on a canvas renderer.
    type: pixi.RENDERER_TYPE.WEBGL,
    render(object: PIXI.DisplayObject, target: Target, clear?: boolean) {
      if (target instanceof pixi.RenderTexture) tree.render(object, target, clear);
      else if (target?.renderTexture) tree.render(object, target.renderTexture, target.clear);
    },
    generateTexture(object: PIXI.DisplayObject) {
      const { x, y, width, height } = object.getLocalBounds();
      const texture = pixi.RenderTexture.create({ width, height });
      const position = object.position.clone();
      object.position.set(-x, -y);
      tree.render(object, texture);
      object.position.copyFrom(position);
      return texture;
    },
  };
}

/** Gives the exports of an SDK file, by its path in `view/` without the extension. */
export function createSdk(pixi: Pixi, tree: DisplayTree, entityModule: object): (path: string) => object {
  const renderer = createRenderer(pixi, tree);
  const inert = (): void => {};
  const files: Record<string, object> = {
    'pixi.js': pixi,
    'core/constants': { WIDTH: STAGE.width, HEIGHT: STAGE.height },
    'core/utils': UTILS,
    'core/transitions': TRANSITIONS,
    'core/rendering': { getRenderer: () => renderer, flagForDestructionOnReinit: inert },
    'core/ErrorLog': { ErrorLog: { push: inert } },
    'entity-module/GraphicEntityModule': {
      GraphicEntityModule: StockEntityModule,
      api: entityModule,
    },
  };
  // The bundle copies own exports and keeps the prototype, through which any other name is an inert class.
  const others = new Proxy({}, { get: (_, name) => (name === '__esModule' ? undefined : StockModule) });
  return (path) => files[path] ?? (Object.create(others) as object);
}
