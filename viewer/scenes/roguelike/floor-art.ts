import type { RogueBoard } from '../../../engine/games/roguelike/board.ts';
import { circle, fill, line, linear, noise, polygon, radial, rounded, stroke } from '../../render/brush.ts';
import { fade, mix, type Theme } from '../../render/theme.ts';

export const MARGIN = 0.1;

const PALETTES = {
  dark: {
    rock: ['#13142c', '#0e0f22'],
    caps: ['#25274c', '#2d2f58'],
    bricks: ['#1d1a35', '#2e2846'],
    mortar: '#0b0a18',
    rim: '#8e90c4',
    seam: '#33334a',
    slabs: ['#43455e', '#4d4f69'],
    shadow: '#04030c',
    torch: 0.3,
  },
  light: {
    rock: ['#b3b4cb', '#a2a4be'],
    caps: ['#8587a8', '#9597b6'],
    bricks: ['#5f5a7c', '#776e8e'],
    mortar: '#494663',
    rim: '#dcddf0',
    seam: '#d9cfbd',
    slabs: ['#efe7d6', '#f9f4e8'],
    shadow: '#6b5a58',
    torch: 0.2,
  },
} as const;

type Palette = (typeof PALETTES)[Theme];
type Context = CanvasRenderingContext2D;

/** How much of a wall's cell shows its front, where there is floor to the south. */
const FRONT = 0.5;
const FLAME = '#ffa53d';

/** Paints one cell at a time, with 0, 0 at its top left corner. */
class Mason {
  constructor(
    private readonly context: Context,
    private readonly palette: Palette,
    private readonly maze: string[],
    private readonly x: number,
    private readonly y: number,
  ) {}

  ground(): void {
    if (this.isFloor(0, 0)) this.slab();
    else if ([-1, 0, 1].some((dx) => [-1, 0, 1].some((dy) => this.isFloor(dx, dy)))) this.wall();
    else this.rubble();
  }

  /** Comes after all the ground, since its light spills over. */
  torch(): void {
    const { context, x, y } = this;
    if (this.isFloor(0, 0) || !this.isFloor(0, 1) || (x + 2 * y) % 5 > 0 || this.chance(9) < 0.35) return;
    const light = [1, 0.4, 0.12, 0].map((share) => fade(FLAME, share * this.palette.torch));
    fill(context, circle(0.5, 1, 2.6), radial(context, [0.5, 1, 2.6], ...light));
    stroke(context, line(0.5, 0.86, 0.5, 0.68), '#1a1020', 0.1);
    fill(context, polygon(0.5, 0.32, 0.62, 0.58, 0.56, 0.7, 0.44, 0.7, 0.38, 0.58), FLAME);
    fill(context, circle(0.5, 0.61, 0.065), '#fff6c9');
  }

  private isFloor(dx: number, dy: number): boolean {
    return this.maze[this.y + dy]?.[this.x + dx] === '.';
  }

  private chance(use: number): number {
    return noise(this.x, this.y, use);
  }

  private stone(box: [number, number, number, number], [from, to]: readonly [string, string], use = 0): void {
    const [x, y, width, height] = box;
    const shape = rounded(x + 0.02, y + 0.02, width - 0.04, height - 0.04, 0.06);
    fill(this.context, shape, mix(from, to, this.chance(use)));
  }

  private slab(): void {
    const { context, palette } = this;
    fill(context, rounded(0, 0, 1, 1, 0), palette.seam);
    this.stone([0, 0, 1, 1], palette.slabs);
    const wear = this.chance(1);
    if (wear < 0.07) stroke(context, line(0.04, 0.3, 0.3, 0.42, 0.38, 0.62, 0.6, 0.7), palette.seam, 0.035);
    else if (wear < 0.14) stroke(context, line(0.7, 0.04, 0.62, 0.26, 0.76, 0.44), palette.seam, 0.035);
    else if (wear < 0.24) {
      for (const use of [2, 4, 6]) {
        fill(
          context,
          circle(0.2 + 0.6 * this.chance(use), 0.2 + 0.6 * this.chance(use + 1), 0.04),
          palette.seam,
        );
      }
    }
    const shade = (ends: [number, number, number, number]): void =>
      fill(
        context,
        rounded(0, 0, 1, 1, 0),
        linear(context, ends, fade(palette.shadow, 0.42), fade(palette.shadow, 0)),
      );
    if (!this.isFloor(0, -1)) shade([0, 0, 0, 0.4]);
    if (!this.isFloor(-1, 0)) shade([0, 0, 0.22, 0]);
  }

  private wall(): void {
    const { context, palette } = this;
    const top = this.isFloor(0, 1) ? 1 - FRONT : 1;
    fill(context, rounded(0, 0, 1, 1, 0), mix(palette.caps[0], palette.mortar, 0.45));
    this.stone([0, 0, 1, top], palette.caps);
    const rim = (...points: number[]): void =>
      stroke(context, line(...points), fade(palette.rim, 0.5), 0.045);
    if (this.isFloor(0, -1)) rim(0.04, 0.035, 0.96, 0.035);
    if (this.isFloor(-1, 0)) rim(0.035, 0.04, 0.035, top - 0.04);
    if (this.isFloor(1, 0)) rim(0.965, 0.04, 0.965, top - 0.04);
    if (top === 1) return;
    rim(0.04, top - 0.04, 0.96, top - 0.04);
    fill(context, rounded(0, top, 1, FRONT, 0), palette.mortar);
    const courses = [
      [0, 0.5, 1],
      [0, 0.25, 0.75, 1],
    ];
    courses.forEach((joints, course) =>
      joints.slice(1).forEach((end, brick) => {
        const start = joints[brick]!;
        this.stone([start, top + (course * FRONT) / 2, end - start, FRONT / 2], palette.bricks, end + course);
      }),
    );
  }

  private rubble(): void {
    const [x, y, size] = [0.5 * this.chance(1), 0.6 * this.chance(2), 0.2 + 0.3 * this.chance(3)];
    if (this.chance(4) < 0.4)
      fill(this.context, rounded(x, y, size, size * 0.6, 0.08), fade(this.palette.caps[0], 0.3));
  }
}

export function paintFloor(context: Context, { width, height, maze }: RogueBoard, theme: Theme): void {
  const palette = PALETTES[theme];
  const edge = -0.5 - MARGIN;
  const rock = rounded(edge, edge, width + 2 * MARGIN, height + 2 * MARGIN, 0.3);
  fill(context, rock, linear(context, [0, 0, 0, height], ...palette.rock));
  context.clip();
  for (const job of ['ground', 'torch'] as const) {
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        context.save();
        context.translate(x - 0.5, y - 0.5);
        new Mason(context, palette, maze, x, y)[job]();
        context.restore();
      }
    }
  }
  stroke(context, rock, fade(palette.caps[0], 0.7), 0.1);
}
