import { Canvas } from '@napi-rs/canvas';
import { expect, test, vi } from 'vitest';
import { TextBar } from '../../viewer/publish/node/export/text-bar.ts';
import { paintShapes } from '../../viewer/render/shapes.ts';
import { played } from '../support/matches.ts';

const recording = await played({ rules: { turns: 1 } });
const { width: columns, height: rows } = recording.header.board;
const CELL = 20;

function painted(...shapes) {
  const size = { width: columns * CELL, height: rows * CELL };
  const context = new Canvas(size.width, size.height).getContext('2d');
  const plates = vi.spyOn(context, 'roundRect');
  const picture = { recording, scene: { unitSize: 1 }, theme: 'dark', ...size };
  const drawn = { picture, layout: { cell: CELL, left: 0, top: 0 }, tiles: [{ x: 0, y: 0 }] };
  for (const level of ['floor', 'top'] as const)
    paintShapes(context, drawn, shapes, { family: 'sans-serif', leastSize: 12 }, level);
  const isPainted = (x: number, y: number) =>
    context.getImageData((x + 0.5) * CELL, (y + 0.5) * CELL, 1, 1).data[3] > 0;
  return { isPainted, plates: plates.mock.calls };
}

test('what leaves a board that wraps comes in at the other edge', () => {
  const { isPainted } = painted(
    { kind: 'cell', at: { x: -1, y: 0 } },
    { kind: 'arrow', at: { x: 1, y: 3 }, to: { x: -2, y: 3 } },
  );
  expect([isPainted(columns - 1, 0), isPainted(0, 3), isPainted(columns - 1, 3)]).toEqual([true, true, true]);
  expect([isPainted(0, 0), isPainted(5, 3)]).toEqual([false, false]);
});

test('a label in a corner is whole and legible', () => {
  const { plates } = painted(
    { kind: 'label', at: { x: 0, y: 0 }, text: '-1234.5' },
    { kind: 'label', at: { x: columns - 1, y: rows - 1 }, text: 'WIDE-1234.5' },
  );
  expect(plates).toHaveLength(2);
  for (const [x, y, width, height] of plates) {
    expect(Math.min(x, y, columns * CELL - x - width, rows * CELL - y - height)).toBeGreaterThan(-0.001);
    expect(height).toBeGreaterThan(12);
  }
});

test('each line of a right-to-left paragraph runs from the right, whatever it starts with', () => {
  const context = new Canvas(300, 200).getContext('2d');
  const lines = [];
  vi.spyOn(context, 'fillText').mockImplementation(
    (text) => void lines.push([text.slice(0, 4), context.direction, context.textAlign]),
  );
  const bar = new TextBar(300, 1000, 1);
  const [page] = bar.pagesOf([{ title: 'Test', text: `12 שלום ${'tactician '.repeat(4)}` }]);
  bar.draw(context, page, 0, 200, 'dark');
  expect([lines[0], lines.at(-1)]).toEqual([
    ['Test', 'ltr', 'left'],
    ['tact', 'rtl', 'right'],
  ]);
});
