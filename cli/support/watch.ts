/** `--open` and `--watch`, for the commands that make a replay from a bot's source. */

import { setTimeout as delay } from 'node:timers/promises';
import type { Bot } from '../../engine/match/bot.ts';
import { FileStamps } from '../../engine/node/file-stamps.ts';
import { isFile } from '../../engine/node/files.ts';
import { InputError } from '../../formats/errors.ts';
import type { ViewServer } from '../../viewer/app/node/server.ts';
import { type ServeFlags, serveReplays } from './serve.ts';
import { tell } from './terminal.ts';

export interface WatchFlags extends ServeFlags {
  watch?: boolean;
}

/** What one run of a command is given. */
export interface Run {
  /** Each file goes in before it is read, so that it is watched even if it has an error. */
  inputs: FileStamps;
  /** To call when all have been read. Under `--watch`, it gives the next save. */
  startWatching(): Promise<void> | undefined;
  /** Shows a replay in the viewer, if that is wanted. */
  show: ((path: string) => Promise<void>) | undefined;
}

/** Polling also sees editors that save by renaming, and folders that are mounted from elsewhere. */
const POLL_MS = 100;

/** Waits until one of the files differs from its stamp, and all have come to rest. */
async function nextSave(read: FileStamps): Promise<void> {
  const wait = (): Promise<void> => delay(POLL_MS, undefined, { ref: false });
  while (!read.changed) await wait();
  // An editor may write a file in several steps.
  for (let seen: FileStamps | undefined; !seen || seen.changed; await wait())
    seen = new FileStamps(read.files);
}

export class Abandoned extends Error {}

/** Once the source is saved, its match ends at once, even if the bot would never answer. */
export function untilSaved(bot: Bot, saved: Promise<void> | undefined): Bot {
  if (!saved) return bot;
  const abandoned = saved.then(() => Promise.reject(new Abandoned()));
  abandoned.catch(() => undefined);
  return {
    ...bot,
    async start(game, seat) {
      const player = await bot.start(game, seat);
      return {
        ask(question) {
          const asked = player.ask(question);
          return 'then' in asked ? Promise.race([abandoned, asked]) : asked;
        },
        close: () => player.close?.(),
      };
    },
  };
}

/** Runs once, or under `--watch` again after each save. `work` gives what to tell a user who is watching. */
export async function runOnSaves(flags: WatchFlags, work: (run: Run) => Promise<string>): Promise<void> {
  let server: ViewServer | undefined;
  let hasReplay = false;
  const show = async (path: string): Promise<void> => {
    server ??= await serveReplays([], flags);
    server.setFiles([path]);
    server.status = { isPlaying: flags.watch };
  };
  for (;;) {
    const inputs = new FileStamps();
    let saved: Promise<void> | undefined;
    const startWatching = (): Promise<void> | undefined => {
      if (flags.watch && !inputs.files.some(isFile))
        throw new InputError('--watch needs a file to watch, such as the source of a bot.');
      return (saved = flags.watch ? nextSave(inputs) : undefined);
    };
    try {
      const news = await work({ inputs, startWatching, show: flags.open || flags.watch ? show : undefined });
      if (!flags.watch) return;
      hasReplay = true;
      tell(news);
      if (server) server.status = {};
    } catch (error) {
      if (error instanceof Abandoned) {
        tell('A source was saved, so the match starts anew.');
        continue;
      }
      // At the start, only what a save can mend is worth waiting for.
      if (
        !flags.watch ||
        !(error instanceof InputError) ||
        (!server && !(error.file && inputs.files.some(isFile)))
      )
        throw error;
      tell(error.message);
      server ??= await serveReplays([], flags);
      server.status = { problem: error.message };
      tell(`${hasReplay ? 'The last replay stays. ' : ''}Waiting for the next save.`);
    }
    await (saved ?? nextSave(inputs));
    if (server) server.status = { isPlaying: true };
  }
}
