export type Theme = 'light' | 'dark';

/** The colours around the board, for the element and for exported pictures alike. */
export const THEME_COLORS = {
  dark: { background: '#0b1020', surface: '#161e35', line: '#2b3757', text: '#eef2ff', muted: '#9caacb' },
  light: { background: '#f3f5fa', surface: '#ffffff', line: '#d2d9e8', text: '#17203a', muted: '#535f7d' },
} as const;

/** Blue and orange come first, because every kind of colour blindness tells them apart. */
export const PLAYER_COLORS = [
  '#38a8ff',
  '#ff9432',
  '#2fd0a0',
  '#f07ac0',
  '#f0e04a',
  '#a48cff',
  '#f2594b',
  '#b8c4d6',
] as const;

/** Between two `#rrggbb` colours: 0 gives the first and 1 the second. */
export function mix(from: string, to: string, share: number): string {
  const channel = (at: number): string => {
    const [a, b] = [from, to].map((color) => parseInt(color.slice(at, at + 2), 16)) as [number, number];
    return hexByte(a + (b - a) * share);
  };
  return `#${channel(1)}${channel(3)}${channel(5)}`;
}

/** A `#rrggbb` colour with an opacity from 0 to 1. */
export function fade(color: string, opacity: number): string {
  return color + hexByte(opacity * 255);
}

function hexByte(value: number): string {
  return Math.round(value).toString(16).padStart(2, '0');
}

/** Behind all that is drawn over the board, so that it reads on any floor. */
export const INK = '#0a0e1c';
export const PLATE = fade(INK, 0.8);

/** The colour that reads best on another, which is in any of CSS's `#` notations. */
export function inkOn(color: string): string {
  const digits = color.length > 5 ? color.slice(1, 7) : color.slice(1, 4).replace(/./g, '$&$&');
  const [red = 0, green = 0, blue = 0] = digits.match(/../g)!.map((pair) => parseInt(pair, 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue < 90 ? '#fff' : INK;
}
