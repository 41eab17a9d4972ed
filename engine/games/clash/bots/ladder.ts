import type { BuiltInBot } from '../../../game/game.ts';
import type { ClashView } from '../view.ts';
import { author } from './author.ts';
import { boss } from './boss/boss.ts';
import { eachRobot } from './senses.ts';
import { brawler, guard, hunter, random } from './simple.ts';
import { tactician } from './tactician.ts';

export const clashBots: Record<string, BuiltInBot<ClashView>> = {
  guard: { summary: 'Guards for ever.', create: () => guard },
  random: {
    summary: 'Picks any command, and now and then explodes.',
    options: { seed: { default: 1, min: 0, max: Number.MAX_SAFE_INTEGER } },
    create: ({ seed }) => random(seed!),
  },
  brawler: {
    summary: 'Attacks its weakest neighbour, and otherwise guards.',
    create: () => eachRobot(brawler),
  },
  hunter: { summary: 'Attacks a neighbour, and otherwise goes looking for one.', create: hunter },
  author: { summary: "The published game's default opponent.", create: () => eachRobot(author) },
  tactician: {
    summary: 'Weighs threats: gangs up, lies in wait, retreats and explodes.',
    create: () => eachRobot(tactician),
  },
  boss: {
    summary: "Pieces its robots' views together, learns the enemy's habits and plans for the whole team.",
    options: { nodes: { default: 400, min: 0, max: 1_000_000 } },
    create: ({ nodes }) => boss(nodes!),
  },
};
