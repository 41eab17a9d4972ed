import type { BuiltInBot } from '../../game.ts';
import type { RogueView } from '../protocol.ts';
import { walker } from './walker.ts';

export const rogueBots: Record<string, BuiltInBot<RogueView>> = {
  walker: { summary: 'Goes straight to the nearest exit.', create: () => walker },
};
