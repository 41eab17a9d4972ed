import { createContext, Script } from 'node:vm';
import type { Bot, Reply } from '../../match/bot.ts';
import { errorCode } from '../files.ts';

/** Long, because a built-in bot may be given as much effort as its user likes. */
const HANG_MINUTES = 10;

const scope = createContext({ think: undefined });
const call = new Script('think()');

/** A bot that thinks on our own thread would otherwise keep Ctrl-C from being heard, and could hang for ever. */
export function interruptible(bot: Bot): Bot['start'] {
  return async (game, index) => {
    const player = await bot.start(game, index);
    return {
      ask(question) {
        scope.think = (): Reply => {
          const started = performance.now();
          return {
            ...(player.ask(question) as Reply),
            micros: Math.round((performance.now() - started) * 1000),
          };
        };
        try {
          return call.runInContext(scope, { timeout: HANG_MINUTES * 60_000, breakOnSigint: true }) as Reply;
        } catch (error) {
          const code = errorCode(error);
          if (code === 'ERR_SCRIPT_EXECUTION_INTERRUPTED') process.emit('SIGINT', 'SIGINT');
          if (code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
          const detail = `It hung: there was no answer in ${HANG_MINUTES} minutes.`;
          return { lines: [], failure: { reason: 'timeout', detail } };
        }
      },
    };
  };
}
