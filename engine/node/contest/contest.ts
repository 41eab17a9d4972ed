/** A contest is a game that another program referees. */

import { basename, dirname, parse, resolve } from 'node:path';
import which from 'which';
import { checkDescription, parseDescription } from '../../../formats/codingame/referee.ts';
import { splitWords } from '../../../formats/command-line.ts';
import { InputError } from '../../../formats/errors.ts';
import { describeContest } from '../../contest/recorded-input.ts';
import type { GameSetup } from '../../game/game.ts';
import { hashOf } from '../bots/build-cache.ts';
import { hashFiles } from '../bots/sources.ts';
import { aboutFile, isFile } from '../files.ts';
import { readText } from '../text-file.ts';

export interface Contest extends GameSetup {
  readonly referee: {
    argv: readonly string[];
    cwd: string;
    /** The words that give it a seed, with a place for the number. */
    seed: readonly string[];
    assets?: string;
    runView?: boolean;
  };
  /** Equal for the same referee with the same flags, on any machine. */
  readonly fingerprint: string;
}

/** From Java 16 on, referees built on an older Guice need the second flag. The first lets Java 8 pass it over. */
const JAVA_FLAGS = ['-XX:+IgnoreUnrecognizedVMOptions', '--add-opens=java.base/java.lang=ALL-UNNAMED'];

export function loadContest(path: string): Contest {
  if (!isFile(path)) throw new InputError(`Cannot read ${path}: there is no such file.`);
  const isJar = /\.jar$/i.test(path);
  const text = isJar ? '' : readText(path);
  const { referee, players, seed, assets, runView } = aboutFile(path, () =>
    isJar ? checkDescription({ referee: 'java' }) : parseDescription(text),
  );
  const cwd = dirname(resolve(path));
  const [program = '', ...args] = isJar ? ['java', '-jar', basename(path)] : splitWords(referee);
  const local = resolve(cwd, program);
  if (!isFile(local) && !which.sync(program, { nothrow: true }))
    throw new InputError(
      `${path} needs ${program}, which is neither in its folder nor on the PATH. Install it.`,
    );
  const files = [program, ...args].map((word) => resolve(cwd, word)).filter(isFile);
  return {
    ...describeContest(parse(path).name),
    minPlayers: [players].flat()[0],
    players: [players].flat().at(-1)!,
    referee: {
      argv: [isFile(local) ? local : program, ...(parse(program).name === 'java' ? JAVA_FLAGS : []), ...args],
      cwd,
      seed: splitWords(seed),
      assets: assets && resolve(cwd, assets),
      runView,
    },
    fingerprint: hashOf([program, ...args, seed, hashFiles(files)]),
  };
}
