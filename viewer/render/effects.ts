import type { Container } from 'pixi.js';
import type { Effects, Point, SceneKit } from './scene.ts';
import { fade, mix } from './theme.ts';
import { circle, fill, noise, polygon, radial, stroke } from './brush.ts';

const SPARK = [-0.14, 0, 0.05, -0.05, 0.12, 0, 0.05, 0.05];

/** Starts fast and slows to a stop. */
export function easeOut(progress: number): number {
  return 1 - (1 - progress) ** 3;
}

/** 1 until `start`, and from there down to 0. */
export function fadeFrom(start: number, progress: number): number {
  return Math.min(1, (1 - progress) / (1 - start));
}

export function placed<T extends Container>(item: T, { x, y }: Point): T {
  item.position.set(x, y);
  return item;
}

export function effectsFor(kit: Omit<SceneKit, 'effects'>): Effects {
  const { layers, unitSize } = kit;
  return {
    ring(span, at, color, radius) {
      const paint = (context: CanvasRenderingContext2D): void =>
        stroke(context, circle(0, 0, radius), color, 0.05 * unitSize + radius * 0.03);
      kit.briefly(
        span,
        layers.effects,
        () => placed(kit.sprite(`ring ${color} ${radius}`, paint, radius * 2.1 + 0.1 * unitSize), at),
        (ring, progress) => {
          ring.scale = 0.25 + 0.75 * easeOut(progress);
          ring.alpha = fadeFrom(0.3, progress);
        },
      );
    },

    glow(span, at, color, radius) {
      const colors = ['#ffffff', fade(color, 0.75), fade(color, 0.22), fade(color, 0)];
      const paint = (context: CanvasRenderingContext2D): void =>
        fill(context, circle(0, 0, radius), radial(context, [0, 0, radius], ...colors));
      kit.briefly(
        span,
        layers.effects,
        () => placed(kit.sprite(`glow ${color} ${radius}`, paint, radius * 2), at),
        (glow, progress) => {
          glow.scale = 0.5 + 0.5 * easeOut(progress);
          glow.alpha = fadeFrom(0.25, progress);
        },
      );
    },

    sparks(span, at, color, radius, count = 8) {
      const paint = (context: CanvasRenderingContext2D): void =>
        fill(context, polygon(...SPARK.map((at) => at * unitSize)), color);
      const chance = (spark: number, use: number): number => noise(at.x, at.y, span[1] - span[0], spark, use);
      const create = (): Container => {
        const cloud = placed(new kit.pixi.Container(), at);
        for (let index = 0; index < count; index++) {
          const spark = cloud.addChild(kit.sprite(`spark ${color}`, paint, 0.3 * unitSize));
          spark.rotation = (2 * Math.PI * (index + chance(index, 0))) / count;
        }
        return cloud;
      };
      kit.briefly(span, layers.effects, create, (cloud, progress) => {
        cloud.children.forEach((spark, index) => {
          const distance = radius * (0.5 + 0.5 * chance(index, 1)) * (0.2 + 0.8 * easeOut(progress));
          spark.position.set(Math.cos(spark.rotation) * distance, Math.sin(spark.rotation) * distance);
          spark.scale = (0.7 + 0.6 * chance(index, 2)) * fadeFrom(0.3, progress);
        });
      });
    },

    popup(span, at, text, color) {
      // On the top row there is no room to rise.
      const top = Math.max(at.y - 0.45 * unitSize, kit.bounds.y + 0.15 * unitSize);
      kit.briefly(
        span,
        layers.labels,
        () =>
          kit.number(text, { size: 0.26 * unitSize, color: '#ffffff', outline: mix(color, '#100818', 0.25) }),
        (label, progress) => {
          kit.place(label, { x: at.x + 0.28 * unitSize, y: top + 0.22 * unitSize * (1 - easeOut(progress)) });
          label.scale = 1 + 0.6 * Math.max(0, 1 - progress * 6);
          label.alpha = fadeFrom(0.75, progress);
        },
      );
    },
  };
}
