// The pictures of Fog Dungeon. Each is painted around 0, 0, where a cell is 1 wide.
import type { Kind } from './rules.ts';

type Context = CanvasRenderingContext2D;
type Paint = (context: Context) => void;

const INK = '#140f22';

/** Fills the polygon x, y, x, y and so on, with a dark outline unless it is a detail. */
function shape(context: Context, color: string, points: number[], isOutlined = true): void {
  context.beginPath();
  for (let at = 0; at < points.length; at += 2) context.lineTo(points[at]!, points[at + 1]!);
  context.closePath();
  finish(context, color, isOutlined);
}

function oval(
  context: Context,
  color: string,
  [x, y, across, down = across]: number[],
  isOutlined = true,
): void {
  context.beginPath();
  context.ellipse(x!, y!, across!, down!, 0, 0, 2 * Math.PI);
  finish(context, color, isOutlined);
}

function finish(context: Context, color: string, isOutlined: boolean): void {
  Object.assign(context, { fillStyle: color, strokeStyle: INK, lineWidth: 0.09, lineJoin: 'round' });
  if (isOutlined) context.stroke();
  context.fill();
}

/** Paints the right half, and its mirror image. */
function mirrored(context: Context, paint: () => void): void {
  for (let half = 0; half < 2; half++) {
    paint();
    context.scale(-1, 1);
  }
}

function eyes(context: Context, color: string, y: number, apart = 0.12): void {
  mirrored(context, () => oval(context, color, [apart, y, 0.055, 0.07], false));
}

function flask(color: string): Paint {
  return (context) => {
    shape(context, '#d9e6f5', [-0.08, -0.3, 0.08, -0.3, 0.08, 0, -0.08, 0]);
    oval(context, color, [0, 0.1, 0.23]);
    oval(context, '#ffffffb0', [-0.08, 0.03, 0.05, 0.07], false);
    shape(context, '#b07a45', [-0.1, -0.36, 0.1, -0.36, 0.1, -0.27, -0.1, -0.27], false);
  };
}

export const FIGURES: Record<Kind, Paint> = {
  hero(context) {
    shape(context, '#2f86e8', [-0.17, -0.05, 0.13, -0.05, 0.27, 0.42, -0.33, 0.42]);
    oval(context, '#4aa8ff', [-0.03, -0.16, 0.24, 0.25]);
    oval(context, '#ffd9ae', [-0.01, -0.12, 0.15, 0.14], false);
    for (const x of [-0.06, 0.06]) oval(context, INK, [x, -0.13, 0.028, 0.04], false);
    shape(context, '#a9713c', [0.3, -0.12, 0.38, -0.12, 0.31, 0.28, 0.25, 0.26]);
    shape(context, '#ff8a2a', [0.37, -0.5, 0.48, -0.24, 0.42, -0.11, 0.27, -0.11, 0.23, -0.26], false);
    oval(context, '#fff0a0', [0.35, -0.21, 0.06, 0.09], false);
  },
  slime(context) {
    oval(context, '#59d66b', [0, 0.12, 0.37, 0.28]);
    oval(context, '#c9ffc4', [-0.16, -0.03, 0.08, 0.045], false);
    eyes(context, INK, 0.13);
  },
  orc(context) {
    mirrored(context, () => shape(context, '#7f9c3c', [0.24, -0.16, 0.48, -0.28, 0.32, 0.08]));
    oval(context, '#93b347', [0, 0.03, 0.33, 0.35]);
    shape(context, '#6c7488', [-0.32, -0.12, -0.2, -0.36, 0.2, -0.36, 0.32, -0.12]);
    eyes(context, '#7a1010', 0.02);
    mirrored(context, () => shape(context, '#fff7e0', [0.08, 0.28, 0.21, 0.26, 0.19, 0.08], false));
  },
  archer(context) {
    shape(context, '#8f8aa3', [-0.2, 0.05, 0.1, 0.05, 0.14, 0.4, -0.24, 0.4]);
    oval(context, '#f2ecdc', [-0.04, -0.12, 0.24, 0.23]);
    for (const x of [-0.13, 0.05]) oval(context, INK, [x, -0.12, 0.06, 0.07], false);
    shape(context, '#d9974a', [0.26, -0.36, 0.42, -0.16, 0.46, 0.04, 0.42, 0.22, 0.26, 0.42, 0.36, 0.04]);
  },
  bat(context) {
    const wing = [0.08, -0.06, 0.3, -0.28, 0.49, -0.1, 0.44, 0.16, 0.32, 0.05, 0.22, 0.2, 0.08, 0.12];
    mirrored(context, () => shape(context, '#9a6be0', wing));
    mirrored(context, () => shape(context, '#b78cf5', [0.02, -0.12, 0.14, -0.3, 0.16, -0.04]));
    oval(context, '#b78cf5', [0, 0.03, 0.17, 0.2]);
    eyes(context, INK, 0, 0.07);
  },
  wraith(context) {
    const hem = [0.32, 0.42, 0.17, 0.28, 0, 0.44, -0.17, 0.28, -0.32, 0.42];
    shape(context, '#a8ecf0', [-0.3, -0.14, -0.18, -0.36, 0, -0.44, 0.18, -0.36, 0.3, -0.14, ...hem]);
    oval(context, '#1d3350', [0, -0.1, 0.19, 0.18], false);
    eyes(context, '#ffffff', -0.1, 0.08);
  },
  dragon(context) {
    mirrored(context, () =>
      shape(context, '#a52a3c', [0.1, 0.1, 0.5, -0.3, 0.52, 0.3, 0.36, 0.2, 0.2, 0.36]),
    );
    mirrored(context, () => shape(context, '#ffe6b0', [0.08, -0.24, 0.27, -0.5, 0.24, -0.14]));
    shape(context, '#f0503c', [-0.26, -0.26, 0.26, -0.26, 0.29, 0.04, 0.14, 0.42, -0.14, 0.42, -0.29, 0.04]);
    eyes(context, '#ffe95e', -0.04, 0.13);
    mirrored(context, () => oval(context, INK, [0.06, 0.3, 0.03], false));
  },
  exit(context) {
    paintGlow(context, '#5effc0', 0.95);
    shape(context, '#cfd6e6', [-0.38, 0.42, -0.38, -0.2, -0.2, -0.42, 0.2, -0.42, 0.38, -0.2, 0.38, 0.42]);
    shape(
      context,
      '#19c98c',
      [-0.25, 0.42, -0.25, -0.15, -0.13, -0.29, 0.13, -0.29, 0.25, -0.15, 0.25, 0.42],
      false,
    );
    for (const [y, half] of [
      [0.3, 0.25],
      [0.12, 0.19],
      [-0.06, 0.13],
    ] as const)
      shape(context, '#dcfff0', [-half, y, half, y, half, y + 0.11, -half, y + 0.11], false);
  },
  health: flask('#ff5470'),
  magic: flask('#4d9dff'),
  power: flask('#ff9d2e'),
  gold(context) {
    for (const [x, y] of [
      [-0.14, 0.14],
      [0.15, 0.17],
      [0, -0.05],
    ] as const) {
      oval(context, '#f5b81f', [x, y, 0.16]);
      oval(context, '#ffe98c', [x, y, 0.085], false);
    }
  },
};

/** A light that fades to nothing at its radius. */
export function paintGlow(context: Context, color: string, radius: number): void {
  const light = context.createRadialGradient(0, 0, 0, 0, 0, radius);
  for (const [at, opacity] of [
    [0, 'b0'],
    [0.5, '50'],
    [1, '00'],
  ] as const)
    light.addColorStop(at, color + opacity);
  context.fillStyle = light;
  context.fillRect(-radius, -radius, 2 * radius, 2 * radius);
}

export const PALETTES = {
  dark: {
    rock: '#1b1733',
    rim: '#8b7fc4',
    face: '#453c72',
    joint: '#453d58',
    slabs: ['#756b86', '#6d637f', '#7b718b'],
  },
  light: {
    rock: '#4f4a7d',
    rim: '#b3aae3',
    face: '#7a72ad',
    joint: '#c4b69c',
    slabs: ['#efe4cc', '#e8dcc2', '#f4ead5'],
  },
};
type Palette = (typeof PALETTES)['dark'];

export function paintSlab(
  context: Context,
  { joint, slabs }: Palette,
  variant: number,
  isShaded: boolean,
): void {
  context.fillStyle = joint;
  context.fillRect(-0.52, -0.52, 1.04, 1.04);
  context.beginPath();
  context.roundRect(-0.47, -0.47, 0.94, 0.94, 0.1);
  context.fillStyle = slabs[variant % slabs.length]!;
  context.fill();
  if (variant === 0) shape(context, joint, [-0.3, 0.1, -0.05, 0.02, 0.1, -0.25, 0, 0.08], false);
  context.fillStyle = '#00000030';
  if (isShaded) context.fillRect(-0.52, -0.52, 1.04, 0.24);
}

/** A wall has a rim on each side that meets the floor, and with floor below it, a face of bricks. */
export function paintWall(
  context: Context,
  { rim, face }: Palette,
  [up, right, down, left]: boolean[],
): void {
  const bottom = down ? 0 : 0.5;
  context.fillStyle = rim;
  if (up) context.fillRect(-0.5, -0.5, 1, 0.08);
  if (right) context.fillRect(0.42, -0.5, 0.08, 0.5 + bottom);
  if (left) context.fillRect(-0.5, -0.5, 0.08, 0.5 + bottom);
  if (!down) return;
  context.fillRect(-0.5, -0.08, 1, 0.08);
  context.fillStyle = face;
  for (const [x, y, width] of [
    [-0.48, 0.03, 0.46],
    [0.02, 0.03, 0.46],
    [-0.52, 0.27, 0.25],
    [-0.23, 0.27, 0.46],
    [0.27, 0.27, 0.25],
  ] as const)
    context.fillRect(x, y, width, 0.2);
}

/** The 3 by 3 cells of an attack. */
export function paintArea(context: Context, color: string): void {
  context.beginPath();
  context.roundRect(-1.44, -1.44, 2.88, 2.88, 0.25);
  Object.assign(context, { fillStyle: `${color}50`, strokeStyle: color, lineWidth: 0.08 });
  context.fill();
  context.stroke();
}

/** The trail of a sword, which ends at the right. */
export function paintSweep(context: Context): void {
  context.beginPath();
  context.arc(0, 0, 1.4, -2.2, 0);
  context.arc(-0.2, -0.28, 1.08, 0.25, -2.2, true);
  context.fillStyle = '#eaf6ff';
  context.fill();
}

export function paintAlarm(context: Context): void {
  shape(context, '#ffd23e', [-0.07, -0.2, 0.07, -0.2, 0.035, 0.05, -0.035, 0.05]);
  oval(context, '#ffd23e', [0, 0.17, 0.045]);
}

export function paintBar(context: Context, share: number, color: string): void {
  shape(context, INK, [-0.36, -0.03, 0.36, -0.03, 0.36, 0.03, -0.36, 0.03]);
  context.fillStyle = color;
  context.fillRect(-0.36, -0.04, 0.72 * share, 0.08);
}
