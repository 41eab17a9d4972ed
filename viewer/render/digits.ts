import type { Box, NumberStyle } from './scene.ts';

/** Strokes on a grid 8 high. Each pair of digits is a point, x then y, and a space lifts the pen. */
const GLYPHS: Readonly<Record<string, string>> = {
  '0': '104051574818070110',
  '1': '012028',
  '2': '011040515344140508 0858',
  '3': '01104051534424 445557481807',
  '4': '100555 4248',
  '5': '500003435457481807',
  '6': '40100107184857554404',
  '7': '00505128',
  '8': '14030110405153441405071848575544',
  '9': '18485751401001031454',
  '-': '0434',
  '+': '0444 2226',
  '/': '3008',
};
const HEIGHT = 8;
const GAP = 2.7;
const WEIGHT = 1.75;
const OUTLINE_WEIGHT = 5.4;

function strokesOf(character: string): [number, number][][] {
  return (GLYPHS[character] ?? '')
    .split(' ')
    .map((stroke) => (stroke.match(/../g) ?? []).map(([x, y]) => [Number(x), Number(y)]));
}

function widthOf(character: string): number {
  return Math.max(0, ...strokesOf(character).flatMap((stroke) => stroke.map(([x]) => x)));
}

function lineWidth(text: string): number {
  return text.split('').reduce((sum, character) => sum + widthOf(character) + GAP, -GAP);
}

/** All that `paintNumber` touches. */
export function numberArea(text: string, { size }: NumberStyle): Box {
  const width = ((lineWidth(text) + OUTLINE_WEIGHT) * size) / HEIGHT;
  const height = ((HEIGHT + OUTLINE_WEIGHT) * size) / HEIGHT;
  return { x: -width / 2, y: -height / 2, width, height };
}

/** Centred on 0, 0. Strokes look the same everywhere, which a font would not. */
export function paintNumber(context: CanvasRenderingContext2D, text: string, style: NumberStyle): void {
  context.save();
  context.scale(style.size / HEIGHT, style.size / HEIGHT);
  context.beginPath();
  let left = -lineWidth(text) / 2;
  for (const character of text) {
    for (const stroke of strokesOf(character)) {
      stroke.forEach(([x, y], index) => context[index ? 'lineTo' : 'moveTo'](left + x, y - HEIGHT / 2));
    }
    left += widthOf(character) + GAP;
  }
  context.lineCap = context.lineJoin = 'round';
  if (style.outline) {
    context.strokeStyle = style.outline;
    context.lineWidth = OUTLINE_WEIGHT;
    context.stroke();
  }
  context.strokeStyle = style.color;
  context.lineWidth = WEIGHT;
  context.stroke();
  context.restore();
}
