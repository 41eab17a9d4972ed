import { extname } from 'node:path';
import { buildC, buildCpp } from './languages/c.ts';
import { buildGo } from './languages/go.ts';
import { buildJava } from './languages/java.ts';
import { buildPython } from './languages/python.ts';
import { buildRust } from './languages/rust.ts';
import { buildScript } from './languages/script.ts';
import type { BuildContext } from './sources.ts';
import type { Program } from './toolchain.ts';

type Builder = (path: string, context: BuildContext) => Promise<Program>;

/** By the extension of a source file, what makes a program of it. */
export const LANGUAGES: ReadonlyMap<string, Builder> = new Map([
  ['.py', buildPython],
  ['.js', buildScript],
  ['.mjs', buildScript],
  ['.cjs', buildScript],
  ['.ts', buildScript],
  ['.mts', buildScript],
  ['.cts', buildScript],
  ['.c', buildC],
  ['.cpp', buildCpp],
  ['.cc', buildCpp],
  ['.cxx', buildCpp],
  ['.go', buildGo],
  ['.java', buildJava],
  ['.rs', buildRust],
]);

export function builderFor(path: string): Builder | undefined {
  return LANGUAGES.get(extname(path).toLowerCase());
}
