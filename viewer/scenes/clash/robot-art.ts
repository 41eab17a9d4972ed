import {
  circle,
  fill,
  line,
  linear,
  polygon,
  radial,
  rounded,
  type Shape,
  stroke,
} from '../../render/brush.ts';
import { paintNumber } from '../../render/digits.ts';
import { fade, mix } from '../../render/theme.ts';

type Context = CanvasRenderingContext2D;

const INK = '#0a0e1c';
const STEEL = '#c9d4ea';
const DARK_STEEL = '#66749a';
const DIAL = 0.225;

function plate(context: Context, shape: Shape, style: string | CanvasGradient): void {
  stroke(context, shape, INK, 0.055);
  fill(context, shape, style);
}

function onBothSides(context: Context, paint: () => void): void {
  for (let side = 0; side < 2; side++) {
    paint();
    context.scale(-1, 1);
  }
}

/** Round, on treads, with two eyes. */
function paintRover(context: Context, color: string, armour: string | CanvasGradient): void {
  onBothSides(context, () => {
    plate(context, rounded(0.24, -0.25, 0.19, 0.65, 0.08), DARK_STEEL);
    for (let y = -0.17; y < 0.38; y += 0.1) stroke(context, line(0.27, y, 0.42, y), fade(INK, 0.6), 0.03);
  });
  plate(context, circle(0, 0.04, 0.345), armour);
  plate(context, rounded(-0.21, -0.46, 0.42, 0.24, 0.11), mix(color, '#ffffff', 0.45));
  fill(context, rounded(-0.165, -0.425, 0.33, 0.145, 0.07), INK);
  onBothSides(context, () => fill(context, circle(0.075, -0.352, 0.046), '#d9fbff'));
}

/** Angular, on legs, with pincers. The teams differ in shape as well as in colour. */
function paintCrab(context: Context, color: string, armour: string | CanvasGradient): void {
  onBothSides(context, () => {
    plate(context, polygon(0.24, 0.16, 0.43, 0.28, 0.41, 0.44, 0.17, 0.3), DARK_STEEL);
    plate(context, polygon(0.28, -0.06, 0.45, -0.01, 0.45, 0.13, 0.28, 0.12), DARK_STEEL);
    plate(context, polygon(0.22, -0.13, 0.39, -0.15, 0.41, -0.33, 0.23, -0.47, 0.27, -0.31), STEEL);
  });
  const hull = [
    -0.17, -0.3, 0.17, -0.3, 0.34, -0.12, 0.34, 0.16, 0.14, 0.38, -0.14, 0.38, -0.34, 0.16, -0.34, -0.12,
  ];
  plate(context, polygon(...hull), armour);
  plate(context, polygon(-0.19, -0.24, -0.13, -0.43, 0.13, -0.43, 0.19, -0.24), mix(color, '#ffffff', 0.35));
  fill(context, polygon(-0.15, -0.275, -0.11, -0.395, 0.11, -0.395, 0.15, -0.275), INK);
  stroke(context, line(-0.075, -0.335, 0.075, -0.335), '#fff2b8', 0.055);
}

/** `facing` counts quarter turns from up. The light comes from the top left whichever way it faces. */
export function paintChassis(context: Context, player: number, color: string, facing: number): void {
  const angle = (facing * Math.PI) / 2;
  fill(
    context,
    circle(0.01, 0.03, 0.51),
    radial(context, [0.01, 0.03, 0.51], '#00000080', '#00000066', '#00000000'),
  );
  context.save();
  context.rotate(angle);
  const [x, y] = [Math.sin(angle + 0.5) * 0.36, Math.cos(angle + 0.5) * 0.36];
  const armour = linear(context, [-x, -y, x, y], mix(color, '#ffffff', 0.4), color, mix(color, INK, 0.25));
  (player % 2 === 0 ? paintRover : paintCrab)(context, color, armour);
  context.restore();
}

/** The dial on a robot's back. It drains, and its number turns from white through yellow to red. */
export function paintDial(context: Context, hp: number, fullHp: number): void {
  const share = Math.min(1, hp / fullHp);
  const color = share > 0.4 ? '#ffffff' : share > 0.2 ? '#ffe066' : '#ff8a8a';
  fill(context, circle(0, 0, DIAL + 0.025), INK);
  if (share > 0) {
    const arc: Shape = () => context.arc(0, 0, DIAL, -Math.PI / 2, (share * 2 - 0.5) * Math.PI);
    stroke(context, arc, fade(color, 0.85), 0.026);
  }
  const text = String(hp);
  paintNumber(context, text, { size: hp < 10 ? 0.235 : hp < 20 ? 0.2 : 0.32 / text.length, color });
}

export function paintAvatar(context: Context, player: number, color: string): void {
  const armour = linear(
    context,
    [-0.2, -0.3, 0.2, 0.4],
    mix(color, '#ffffff', 0.45),
    color,
    mix(color, INK, 0.3),
  );
  if (player % 2 === 0) {
    stroke(context, line(0, -0.25, 0, -0.39), DARK_STEEL, 0.035);
    plate(context, circle(0, -0.41, 0.045), '#d9fbff');
    onBothSides(context, () => plate(context, rounded(0.33, -0.06, 0.12, 0.26, 0.05), DARK_STEEL));
    plate(context, rounded(-0.36, -0.27, 0.72, 0.66, 0.24), armour);
    fill(context, rounded(-0.28, -0.13, 0.56, 0.3, 0.14), INK);
    onBothSides(context, () => {
      fill(context, circle(0.125, 0.02, 0.13), radial(context, [0.125, 0.02, 0.13], color, fade(color, 0)));
      fill(context, circle(0.125, 0.02, 0.062), '#d9fbff');
    });
    stroke(context, line(-0.09, 0.27, 0.09, 0.27), fade(INK, 0.7), 0.035);
    return;
  }
  onBothSides(context, () => plate(context, polygon(0.2, -0.2, 0.36, -0.45, 0.44, -0.2, 0.34, 0.02), STEEL));
  const head = [
    -0.22, -0.29, 0.22, -0.29, 0.38, -0.1, 0.36, 0.18, 0.17, 0.4, -0.17, 0.4, -0.36, 0.18, -0.38, -0.1,
  ];
  plate(context, polygon(...head), armour);
  fill(context, polygon(-0.3, -0.13, 0, -0.06, 0.3, -0.13, 0.26, 0.13, 0, 0.17, -0.26, 0.13), INK);
  onBothSides(context, () =>
    fill(context, polygon(0.05, 0.02, 0.23, -0.04, 0.21, 0.07, 0.06, 0.085), '#fff2b8'),
  );
  for (const x of [-0.08, 0, 0.08]) stroke(context, line(x, 0.25, x, 0.32), fade(INK, 0.7), 0.035);
}
