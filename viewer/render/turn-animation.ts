import { gsap } from 'gsap/gsap-core';
import { Container, Graphics, Sprite } from 'pixi.js';
import type { Recording } from '../../engine/game/game.ts';
import { turnsOver } from '../../engine/replay/position.ts';
import type { Turn } from '../../formats/replay/model.ts';
import type { Box, Point, SceneKit, Span } from './scene.ts';
import type { FullScene } from '../scenes/registry.ts';
import type { Theme } from './theme.ts';
import { numberArea, paintNumber } from './digits.ts';
import { effectsFor, placed } from './effects.ts';
import { boundsOf } from './layout.ts';
import type { Level } from './shapes.ts';
import type { Sprites } from './sprites.ts';

type Update = (progress: number) => void;

/** Lets one tween drive all the animations that share a span, which keeps a crowded turn quick to build. */
class Track {
  readonly updates: Update[] = [];

  constructor(private readonly start: number) {}

  get progress(): number {
    return this.start;
  }

  set progress(value: number) {
    for (const update of this.updates) update(value);
  }
}

/** One turn as a scene drew it. It only runs forwards: going back takes a new one, so that nothing is left over. */
export class TurnAnimation {
  readonly root = new Container();
  readonly bounds: Box;
  private time = 0;
  /** At the end of a live match there is none yet. */
  private readonly turn: Turn | undefined;
  private readonly phases: number;
  private readonly timeline = gsap.timeline({ paused: true, defaults: { lazy: false } });
  private readonly tracks = new Map<string, Track>();
  /** The floor, what is cut off at the board's edges, and the labels. */
  private readonly layers = { floor: new Container(), inside: new Container(), labels: new Container() };
  private readonly inner: SceneKit['layers'];
  private readonly figures = new Map<number, Container>();
  private readonly figuresWithHp: Container[] = [];

  constructor(
    scene: FullScene,
    private readonly recording: Recording,
    private readonly position: number,
    theme: Theme,
    sprites: Sprites,
    isFresh: boolean,
  ) {
    const game = recording.game;
    this.turn = recording.turnAt(position + 1);
    const events = this.turn?.events ?? [];
    const board = recording.boardAt(position);
    const bounds = (this.bounds = boundsOf(board, recording.isContinuous));
    const layers = (this.inner = this.createLayers(bounds));
    this.phases = game.phases.length;
    const kit: Omit<SceneKit, 'effects'> = {
      recording,
      position,
      board,
      events: events.filter(({ type }) => Object.hasOwn(game.events, type)),
      bounds,
      unitSize: scene.unitSize,
      theme,
      colors: scene.colors,
      pixi: { Container, Graphics, Sprite },
      layers,
      timeline: this.timeline,
      during: (span, update, ease) => {
        const eased = ease ? gsap.parseEase(ease) : undefined;
        this.during(span, eased ? (progress) => update(eased(progress)) : update);
      },
      briefly: (span, layer, create, update) => {
        if (isFresh && span[0] < 0) return;
        let item: ReturnType<typeof create> | undefined;
        this.during(span, (progress) => {
          if (progress > 0 && progress < 1) update((item ??= layer.addChild(create())), progress);
          else if (item) item.visible = false;
        });
      },
      sprite: (key, paint, area) => sprites.get(key, paint, area),
      number: (value, style) => {
        const text = String(value);
        return sprites.get(
          `number ${text} ${style.size} ${style.color} ${style.outline}`,
          (context) => paintNumber(context, text, style),
          () => numberArea(text, style),
        );
      },
      place: (item, { x, y }) => {
        const { cell } = sprites;
        return placed(item, { x: Math.round(x * cell) / cell, y: Math.round(y * cell) / cell });
      },
      figure: (unit) => {
        const figure = layers.units.addChild(placed(new Container(), unit));
        this.figures.set(unit.id, figure);
        if (unit.hp) this.figuresWithHp.push(figure);
        return figure;
      },
    };
    try {
      scene.drawTurn({ ...kit, effects: effectsFor(kit) });
    } catch (error) {
      this.destroy();
      throw error;
    }
  }

  reaches(position: number): boolean {
    const isCurrent = this.turn === this.recording.turnAt(this.position + 1);
    return isCurrent && turnsOver(position) === this.position && this.timeOf(position) >= this.time;
  }

  advance(position: number): void {
    this.time = this.timeOf(position);
    // Forced, so that each frame sets all that has begun, in one order, whichever frames came before it.
    (this.timeline as unknown as ForcedRender).render(this.time, true, true);
    // Any new tween wakes gsap's own clock, which would run on while we are paused.
    gsap.ticker.sleep();
  }

  /**
   * A tile is the board without its frame, to lie beside others. Labels may reach across, so they are drawn afterwards.
   * With a `level`, only what lies under the units is shown, or only the rest.
   */
  show(part: 'all' | 'tile' | 'labels', level?: Level): void {
    const { floor, inside, labels } = this.layers;
    const parent = part === 'all' ? this.root : inside;
    if (floor.parent !== parent) parent.addChildAt(floor, 0);
    inside.visible = part !== 'labels';
    labels.visible = part !== 'tile' && level !== 'floor';
    floor.visible = this.inner.ground.visible = level !== 'top';
    this.inner.units.visible = this.inner.effects.visible = level !== 'floor';
  }

  /** In cells. */
  hpAreas(): Box[] {
    return this.figuresWithHp
      .filter((figure) => figure.visible && figure.getGlobalAlpha() > 0)
      .map((figure) => {
        const item = figure.getChildByLabel('hp', true) ?? figure;
        const { minX, minY, maxX, maxY } = item.getLocalBounds();
        const [from, to] = [
          { x: minX, y: minY },
          { x: maxX, y: maxY },
        ].map((corner) => this.root.toLocal(corner, item)) as [Point, Point];
        return {
          x: Math.min(from.x, to.x),
          y: Math.min(from.y, to.y),
          width: Math.abs(to.x - from.x),
          height: Math.abs(to.y - from.y),
        };
      });
  }

  placeOf(unit: number): Point | undefined {
    const figure = this.figures.get(unit);
    return figure && { x: figure.x, y: figure.y };
  }

  destroy(): void {
    this.timeline.kill();
    gsap.ticker.sleep();
    this.root.destroy({ children: true });
  }

  private timeOf(position: number): number {
    return Math.max(0, Math.round((position - this.position) * this.phases * 1e6) / 1e6);
  }

  private during([from, to]: Span, update: Update): void {
    if (to <= 0) return update(1);
    const key = `${from} ${to}`;
    let track = this.tracks.get(key);
    if (!track) {
      const start = Math.max(from, 0);
      track = new Track(from < 0 ? -from / (to - from) : 0);
      this.tracks.set(key, track);
      this.timeline.to(track, { progress: 1, duration: to - start, ease: 'none' }, start);
    }
    track.updates.push(update);
  }

  private createLayers({ x, y, width, height }: Box): SceneKit['layers'] {
    const layer = (parent: Container): Container => parent.addChild(new Container());
    const { floor, inside, labels } = this.layers;
    this.root.addChild(floor, inside, labels);
    inside.mask = this.root.addChild(new Graphics().rect(x, y, width, height).fill());
    return {
      floor,
      ground: layer(inside),
      units: layer(inside),
      effects: layer(inside),
      labels,
    };
  }
}

interface ForcedRender {
  render(time: number, suppressEvents: boolean, force: boolean): void;
}
