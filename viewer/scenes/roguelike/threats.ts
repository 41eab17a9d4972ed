import { isMonster, type RogueUnit } from '../../../engine/games/roguelike/board.ts';
import { STEPS } from '../../../engine/games/roguelike/maze.ts';
import { inRange } from '../../../engine/games/roguelike/rules.ts';
import { fill, line, rounded, stroke } from '../../render/brush.ts';
import type { Box, Paint } from '../../render/scene.ts';
import { fade } from '../../render/theme.ts';
import { type Cue, IMPACT, type RogueKit } from './beats.ts';

const THREAT = { dark: '#ff4057', light: '#f0323c' };

/** The floor within a monster's range. The harder it hits, the redder. */
function zoneOf({ board, recording, theme }: RogueKit, monster: RogueUnit): [Paint, Box] {
  const { rules } = recording.header;
  const { range, damage } = rules.monsters[monster.type]!;
  const reach = Math.floor(range);
  const [left, top] = [Math.max(0, monster.x - reach), Math.max(0, monster.y - reach)];
  const [right, bottom] = [
    Math.min(board.width, monster.x + reach + 1),
    Math.min(board.height, monster.y + reach + 1),
  ];
  const covers = (x: number, y: number): boolean => inRange(monster, { x, y }, range, rules);
  const paint: Paint = (context) => {
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        if (board.maze[y]![x] !== '.' || !covers(x, y)) continue;
        const tint = fade(THREAT[theme], 0.1 + 0.013 * Math.min(damage, 12));
        fill(context, rounded(x - 0.48, y - 0.48, 0.96, 0.96, 0.06), tint);
        for (const step of Object.values(STEPS)) {
          if (covers(x + step.x, y + step.y) || board.maze[y + step.y]?.[x + step.x] !== '.') continue;
          const end = (side: number): number[] => [
            x + 0.46 * (step.x + side * step.y),
            y + 0.46 * (step.y + side * step.x),
          ];
          stroke(context, line(...end(-1), ...end(1)), fade(THREAT[theme], 0.5), 0.04);
        }
      }
    }
  };
  return [paint, { x: left - 0.5, y: top - 0.5, width: right - left, height: bottom - top }];
}

export function drawThreats(kit: RogueKit, cues: readonly Cue[]): void {
  for (const monster of kit.board.units.filter(({ type }) => isMonster(type))) {
    const zone = kit.layers.ground.addChild(kit.sprite(`threat ${monster.id}`, ...zoneOf(kit, monster)));
    if (cues.some(({ event, other }) => event.type === 'kill' && other.id === monster.id)) {
      kit.during([IMPACT, 1], (progress) => (zone.alpha = 1 - progress));
    }
  }
}
