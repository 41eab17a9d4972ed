import { InputError } from '../../formats/errors.ts';
import { quote } from '../../formats/text.ts';
import type { BuiltInBot, GameSetup, Strategy } from '../game/game.ts';
import type { Bot } from './bot.ts';

/** Whether a BOT names one of the game's own, with or without options. */
export function isBuiltIn(game: Partial<GameSetup>, source: string): boolean {
  return Object.hasOwn(game.bots ?? {}, source.split(':')[0]!);
}

/** Reads `NAME=BOT`. A colon cannot be in a name, so `solver:nodes=5` has none. */
export function splitName(given: string): { name?: string; source: string } {
  const [, name, source = given] = /^([\p{L}\p{M}\p{N}._-]+)=(.+)$/su.exec(given) ?? [];
  return { name, source };
}

function readOptions(name: string, bot: BuiltInBot, settings: string[]): Record<string, number> {
  const declared = new Map(Object.entries(bot.options ?? {}));
  const options = Object.fromEntries([...declared].map(([key, option]) => [key, option.default]));
  for (const setting of settings) {
    const [key = '', text = ''] = setting.split(/=(.*)/s);
    const option = declared.get(key);
    if (!option) {
      const known = declared.size > 0 ? `It takes ${[...declared.keys()].join(', ')}` : 'It takes none';
      throw new InputError(`The bot ${name} has no option ${quote(key)}. ${known}.`);
    }
    const value = text.trim() === '' ? NaN : Number(text);
    if (!Number.isInteger(value) || value < option.min || value > option.max) {
      throw new InputError(`${name}:${key} must be a whole number from ${option.min} to ${option.max}.`);
    }
    options[key] = value;
  }
  return options;
}

/** Reads `name` or `name:key=value,key=value`, and gives what makes that bot's mind for one match. */
export function loadStrategy(game: GameSetup, source: string): (log?: (line: string) => void) => Strategy {
  const [name = '', settings] = source.split(/:(.*)/s);
  if (!isBuiltIn(game, source)) {
    throw new InputError(
      `${game.title} has no built-in bot ${quote(name)}. Choose from ${Object.keys(game.bots).join(', ')}.`,
    );
  }
  const bot = game.bots[name]!;
  const options = readOptions(name, bot, settings?.split(',') ?? []);
  return (log) => bot.create(options, log);
}

export function builtInBot(game: GameSetup, given: string): Bot {
  const { source, name = source } = splitName(given);
  const makeStrategy = loadStrategy(game, source);
  return {
    name,
    source,
    start() {
      const logged: string[] = [];
      const decide = makeStrategy((line) => logged.push(`${line}\n`));
      return {
        ask({ view }) {
          const lines = decide(view);
          if (typeof lines !== 'object') throw new InputError(`The bot ${source} must give a list of lines.`);
          return logged.length > 0 ? { lines, stderr: logged.splice(0).join('') } : { lines };
        },
      };
    },
  };
}
