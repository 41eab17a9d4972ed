import { expect, test } from 'vitest';
import { readCase } from '../../engine/analysis/cases.ts';
import { clash } from '../../engine/games/clash/game.ts';
import { loadGame } from '../../engine/games/registry.ts';
import { roguelike } from '../../engine/games/roguelike/game.ts';
import { loadReplay } from '../../engine/replay/load.ts';
import { readRulesFile } from '../../formats/settings.ts';

const BOARD = 'board:\nA:this . .\n. . .\n. . B\n';
const lines = (text: string) => loadReplay(new TextEncoder().encode(text));

test.each([
  ['map', 2, () => roguelike.stages.read('Title\n..x..\n', roguelike.rules)],
  ['scenario', 2, () => clash.stages.read('. A .\n. .\n', clash.rules)],
  ['case', 2, () => readCase(`game: clash\ncolour: red\n${BOARD}`, loadGame)],
  ['case', 2, () => readCase(`game: clash\nturn: x\nexpect: GUARD\n${BOARD}`, loadGame)],
  ['case', 3, () => readCase(`game: clash\nexpect: GUARD\navoid:  FLY  UP\n${BOARD}`, loadGame)],
  ['rules', 3, () => readRulesFile('\n\nturns=5')],
  ['json', 3, () => readRulesFile('{\n"turns": 5\n"width": 9}')],
  ['referee', 2, () => lines('\n{"type": "start", "players": 5}\n')],
])('a mistake of the kind %s tells its line, %i', async (kind, line, read) => {
  await expect(Promise.resolve().then(read)).rejects.toMatchObject({ kind, line });
});
