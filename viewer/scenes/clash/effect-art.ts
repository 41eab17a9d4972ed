import {
  circle,
  fill,
  line,
  linear,
  noise,
  polygon,
  radial,
  rounded,
  star,
  stroke,
} from '../../render/brush.ts';
import { fade, mix, type Theme } from '../../render/theme.ts';

type Context = CanvasRenderingContext2D;

export const FIRE = '#ff7a2e';
export const SPARK = '#ffd75e';
export const HURT = '#ff2d55';
export const SOFTENED = '#8b6cff';

/** A team's colour, as bright or as deep as it takes to stand out from the floor. */
export function vivid(color: string, theme: Theme): string {
  return theme === 'dark' ? mix(color, '#ffffff', 0.55) : mix(color, '#101830', 0.2);
}

/** A bubble of glass. */
export function paintShield(context: Context, color: string): void {
  const radius = 0.525;
  const bubble = circle(0, 0, radius);
  const glass = radial(context, [0, 0, radius], ...[0, 0, 0.08, 0.5].map((opacity) => fade(color, opacity)));
  fill(context, bubble, glass);
  stroke(context, bubble, fade(color, 0.22), 0.09);
  stroke(context, bubble, color, 0.03);
  stroke(context, () => context.arc(0, 0, radius - 0.07, Math.PI * 1.1, Math.PI * 1.4), '#ffffffd0', 0.04);
}

/** Points up, from the cell that a robot left towards the one that it entered. */
export function paintTrail(context: Context, color: string): void {
  fill(
    context,
    rounded(-0.26, -0.8, 0.52, 1.1, 0.2),
    linear(context, [0, 0.3, 0, -0.8], fade(color, 0), fade(color, 0.4)),
  );
  for (const y of [0.08, -0.16])
    stroke(context, line(-0.14, y, 0, y - 0.13, 0.14, y), fade(color, 0.8), 0.06);
}

/** Lightning from a robot's front to the cell above. It bends right, so that two that strike each other both show. */
export function paintBolt(context: Context, color: string): void {
  const bolt = line(0.06, -0.3, 0.2, -0.45, 0.07, -0.55, 0.22, -0.69, 0.1, -0.8);
  stroke(context, bolt, fade(color, 0.3), 0.24);
  stroke(context, bolt, color, 0.12);
  stroke(context, bolt, '#ffffff', 0.045);
}

export function paintImpact(context: Context): void {
  fill(context, star(16, 0.28, 0.1, 0.19, 0.1), FIRE);
  fill(context, star(16, 0.21, 0.075, 0.14, 0.075), SPARK);
  fill(context, circle(0, 0, 0.065), '#ffffff');
}

/** The nine cells that a blast reaches. */
export function paintBlastZone(context: Context): void {
  const zone = rounded(-1.46, -1.46, 2.92, 2.92, 0.16);
  fill(context, zone, fade(FIRE, 0.22));
  stroke(context, zone, fade(FIRE, 0.9), 0.05);
}

function paintPuffs(context: Context, reach: number, size: number, color: string): void {
  for (let puff = 0; puff < 9; puff++) {
    const angle = (puff + noise(puff, reach) * 0.6) * ((2 * Math.PI) / 9);
    const radius = size * (0.75 + 0.4 * noise(puff, size));
    fill(context, circle(Math.cos(angle) * reach, Math.sin(angle) * reach, radius), color);
  }
  fill(context, circle(0, 0, reach), color);
}

export function paintFireball(context: Context): void {
  paintPuffs(context, 0.92, 0.42, '#e8452c');
  paintPuffs(context, 0.74, 0.38, FIRE);
  paintPuffs(context, 0.52, 0.3, SPARK);
  paintPuffs(context, 0.28, 0.22, '#fffbe8');
}

export function paintScorch(context: Context, color: string, theme: Theme): void {
  const soot = theme === 'dark' ? '#03050c' : '#4a5370';
  fill(
    context,
    star(18, 0.5, 0.3, 0.42),
    radial(context, [0, 0, 0.5], fade(soot, 0.8), fade(soot, 0.55), fade(soot, 0)),
  );
  for (let piece = 0; piece < 6; piece++) {
    context.rotate(0.7 + noise(piece) * 0.7);
    const out = 0.08 + 0.2 * noise(piece, 1);
    fill(
      context,
      polygon(out, 0, out + 0.11, 0.02, out + 0.03, 0.09),
      piece % 3 ? fade(color, 0.8) : '#6b7898',
    );
  }
}
