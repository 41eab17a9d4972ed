import { readdirSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { decodeText } from '../../../formats/decode-text.ts';
import { InputError } from '../../../formats/errors.ts';
import { aboutFile, isFile, readBytes } from '../files.ts';
import { hashOf } from './build-cache.ts';
import { mayRead, type Sandbox } from './sandbox.ts';

const QUOTED_LINES = 30;

/** Hears of each path that a build is about to look at, whether or not it exists and whether or not the build works. */
export type OnLook = (path: string) => void;

export interface BuildContext {
  onLook: OnLook;
  sandbox?: Sandbox;
}

/** A source file that cannot be made to run as it is. */
export function sourceError(path: string, message: string): InputError {
  return Object.assign(new InputError(message), { file: path });
}

export function compileError(path: string, output: string): InputError {
  const lines = output.trimEnd().split('\n');
  const more = lines.length > QUOTED_LINES ? [`… and ${lines.length - QUOTED_LINES} more lines`] : [];
  return sourceError(
    path,
    [`${path} does not compile:`, ...lines.slice(0, QUOTED_LINES), ...more].join('\n'),
  );
}

/** Whether there is such a file for this bot. */
export function lookFor(path: string, { onLook, sandbox }: BuildContext): boolean {
  onLook(path);
  return isFile(path) && mayRead(sandbox, path);
}

/** The sandbox with these files in it, which `lookFor` has found. */
export function sandboxWith({ sandbox }: BuildContext, files: readonly string[]): Sandbox | undefined {
  return sandbox && { ...sandbox, own: [...sandbox.own, ...files] };
}

export function sourceText(path: string): string {
  const bytes = readBytes(path);
  return aboutFile(path, () => decodeText(bytes));
}

/** For a file that a compiler reads itself. None of them takes UTF-16, and their errors do not say so. */
export function refuseUtf16(path: string): void {
  if (readBytes(path).includes(0)) throw sourceError(path, `${path} is saved as UTF-16. Save it as UTF-8.`);
}

/** A file that is not text, or cannot be read, is for the compiler to judge, and only if the bot needs it. */
function attempt<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch {
    return [];
  }
}

/** A source file and the local files that it pulls in, all of which decide whether a build is still good. */
export function withLocalFiles(
  path: string,
  context: BuildContext,
  candidates: (text: string, from: string) => string[],
): string[] {
  const files = new Set([resolve(path)]);
  for (const file of files) {
    for (const name of attempt(() => candidates(sourceText(file), file))) {
      const other = resolve(dirname(file), name);
      if (lookFor(other, context)) files.add(other);
    }
  }
  return [...files];
}

/** The text of each readable file of a folder that has this extension, by its path. */
export function sourcesIn(
  folder: string,
  extension: string,
  { onLook, sandbox }: BuildContext,
): Map<string, string> {
  onLook(join(folder, `*${extension}`));
  const files = attempt(() => readdirSync(folder))
    .filter((name) => extname(name) === extension && !name.startsWith('.'))
    .map((name) => join(folder, name))
    .filter((file) => isFile(file) && mayRead(sandbox, file));
  return new Map(files.sort().flatMap((file) => attempt(() => [[file, sourceText(file)] as const])));
}

export function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map(([, name]) => name!);
}

export function fingerprintOf(files: readonly string[]): string {
  return hashOf(files.map((file) => readBytes(file)));
}
