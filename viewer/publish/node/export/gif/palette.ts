/** Colours are RGBA bytes read as one little-endian number, of which the alpha is ignored. */

/** The index that leaves a pixel as the frame before left it. */
export const UNCHANGED = 0;
export const PALETTE_SIZE = 256;
/** Below 1, so that the floor does not take the colours that a small blast needs. */
const WEIGHT_OF_AREA = 0.8;
const CHANNELS = [0, 8, 16];

/** The square of the distance between two colours. */
export function difference(a: number, b: number): number {
  const red = (a & 255) - (b & 255);
  const green = ((a >> 8) & 255) - ((b >> 8) & 255);
  const blue = ((a >> 16) & 255) - ((b >> 16) & 255);
  return red * red + green * green + blue * blue;
}

interface Swatch {
  color: number;
  weight: number;
}

/** Swatches that would share one colour, and the channel in which they differ most. */
interface Group {
  swatches: Swatch[];
  color: number;
  widest: { shift: number; mean: number; spread: number };
}

function groupOf(swatches: Swatch[]): Group {
  const channels = CHANNELS.map((shift) => {
    let [total, sum, squares] = [0, 0, 0];
    for (const { color, weight } of swatches) {
      const value = (color >> shift) & 255;
      total += weight;
      sum += weight * value;
      squares += weight * value * value;
    }
    return { shift, mean: sum / total, spread: squares - (sum * sum) / total };
  });
  return {
    swatches,
    color: channels.reduce((color, { shift, mean }) => color | (Math.round(mean) << shift), 0),
    widest: channels.reduce((a, b) => (b.spread > a.spread ? b : a)),
  };
}

/** Halves the most varied group, again and again. It keeps all 8 bits of a channel, or dark gradients would band. */
function chooseColors(counts: ReadonlyMap<number, number>): number[] {
  const groups = [groupOf([...counts].map(([color, count]) => ({ color, weight: count ** WEIGHT_OF_AREA })))];
  while (groups.length < Math.min(counts.size, PALETTE_SIZE - 1)) {
    groups.sort((a, b) => a.widest.spread - b.widest.spread);
    const { swatches, widest } = groups.pop()!;
    const isLow = ({ color }: Swatch): boolean => ((color >> widest.shift) & 255) < widest.mean;
    groups.push(groupOf(swatches.filter(isLow)), groupOf(swatches.filter((swatch) => !isLow(swatch))));
  }
  return groups.map(({ color }) => color);
}

/** One set of colours for a whole GIF, so that nothing flickers from frame to frame. */
export class Palette {
  readonly colors: Int32Array;
  /** For each colour that has been met, at 7 bits a channel, its index. */
  private readonly known = new Uint8Array(2 ** 21);

  /** `counts` tells how often each colour was seen. */
  constructor(counts: ReadonlyMap<number, number>) {
    this.colors = Int32Array.of(0, ...chooseColors(counts));
  }

  indexOf(color: number): number {
    const key = ((color >> 1) & 0x7f) | ((color >> 2) & 0x3f80) | ((color >> 3) & 0x1fc000);
    return (this.known[key] ||= this.nearest(color));
  }

  private nearest(color: number): number {
    const { colors } = this;
    let best = 1;
    let least = Infinity;
    for (let index = 1; index < colors.length; index++) {
      const distance = difference(colors[index]!, color);
      if (distance >= least) continue;
      best = index;
      least = distance;
    }
    return best;
  }
}
