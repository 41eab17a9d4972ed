import { toPixels } from '../render/layout.ts';
import { type Theme, THEME_COLORS } from '../render/theme.ts';
import type { Screen } from './screen.ts';
import { download } from './browser.ts';

type Context = CanvasRenderingContext2D;

function outlineOf(shape: SVGElement): Path2D | undefined {
  const path = new Path2D(shape.getAttribute('d') ?? '');
  if (shape instanceof SVGCircleElement)
    path.arc(shape.cx.baseVal.value, shape.cy.baseVal.value, shape.r.baseVal.value, 0, 2 * Math.PI);
  return shape instanceof SVGTextElement ? undefined : path;
}

function paintShape(context: Context, shape: SVGGraphicsElement, opacity: number): void {
  const style = getComputedStyle(shape);
  const outline = outlineOf(shape);
  context.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  context.textAlign = style.textAnchor === 'middle' ? 'center' : (style.textAnchor as CanvasTextAlign);
  context.textBaseline = 'middle';
  context.lineWidth = parseFloat(style.strokeWidth);
  context.lineCap = context.lineJoin = 'round';
  context.setLineDash(style.strokeDasharray.match(/[\d.]+/g)?.map(Number) ?? []);
  // Text has its outline behind it.
  for (const part of outline ? (['fill', 'stroke'] as const) : (['stroke', 'fill'] as const)) {
    if (style[part] === 'none') continue;
    context[`${part}Style`] = style[part];
    context.globalAlpha = opacity * Number(style[`${part}Opacity`]);
    if (!outline) context[`${part}Text`](shape.textContent, 0, 0);
    else if (part === 'fill') context.fill(outline, style.fillRule as CanvasFillRule);
    else context.stroke(outline);
  }
}

/** An image of the SVG would do in one line, but a Content Security Policy forbids loading it. */
function paintTree(context: Context, node: Element, opacity: number): void {
  const style = getComputedStyle(node);
  if (style.display === 'none') return;
  const own = opacity * Number(style.opacity);
  context.save();
  for (const { matrix } of (node as SVGGraphicsElement).transform?.baseVal ?? []) {
    const { a, b, c, d, e, f } = matrix;
    context.transform(a, b, c, d, e, f);
  }
  if (node instanceof SVGSVGElement && node.ownerSVGElement) {
    const { x, y, width, height } = node.viewBox.baseVal;
    context.clip(new Path2D(`M${x} ${y}h${width}v${height}h${-width}z`));
  }
  if (node.matches('path, circle, text')) paintShape(context, node as SVGGraphicsElement, own);
  for (const child of node.children) paintTree(context, child, own);
  context.restore();
}

/** Saves the board with all that is drawn on it. */
export function savePicture({ canvas, overlay, drawn }: Screen, theme: Theme, name: string): void {
  if (!drawn) return;
  const picture = Object.assign(document.createElement('canvas'), {
    width: canvas.width,
    height: canvas.height,
  });
  const context = picture.getContext('2d')!;
  context.fillStyle = THEME_COLORS[theme].background;
  context.fillRect(0, 0, picture.width, picture.height);
  context.drawImage(canvas, 0, 0);
  for (const tile of drawn.tiles) {
    const { x, y } = toPixels(drawn.layout, tile);
    context.setTransform(drawn.layout.cell, 0, 0, drawn.layout.cell, x, y);
    paintTree(context, overlay, 1);
  }
  picture.toBlob((content) => content && download(content, name));
}
