import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { homedir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { fileError, isFile } from '../files.ts';
import type { Sandbox } from './sandbox.ts';

/** Holds a hash of the other files of a build. Cleaners of caches delete files, and leave the folders. */
const SEAL = 'contents.sha256';

export function cacheRoot(): string {
  const { BOTREEL_CACHE, LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  const standard =
    process.platform === 'darwin' ? join(homedir(), 'Library', 'Caches') : join(homedir(), '.cache');
  return resolve(BOTREEL_CACHE || join(XDG_CACHE_HOME || LOCALAPPDATA || standard, 'botreel'));
}

export function hashOf(parts: readonly (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest('hex').slice(0, 32);
}

function filesIn(folder: string): string[] {
  return fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name !== SEAL)
    .map((name) => join(folder, name))
    .filter(isFile)
    .sort();
}

function sealOf(folder: string, files: readonly string[]): string {
  return hashOf(
    files.flatMap((file) => [
      `${relative(folder, file)} ${fs.statSync(file).mode & fs.constants.S_IXUSR}`,
      fs.readFileSync(file),
    ]),
  );
}

export interface Build {
  folder: string;
  files: string[];
}

function intactBuild(folder: string): Build | undefined {
  try {
    const files = filesIn(folder);
    return fs.readFileSync(join(folder, SEAL), 'utf8') === sealOf(folder, files)
      ? { folder, files }
      : undefined;
  } catch {
    return undefined;
  }
}

/**
 * The folder that `build` fills for this key, again if it was damaged. It appears whole or not at all, so builds
 * may run side by side. A build may hold whatever its compiler could see, so a sandbox shares its builds with none.
 */
export async function cached(
  key: readonly string[],
  sandbox: Sandbox | undefined,
  build: (folder: string) => Promise<void> | void,
): Promise<Build> {
  const folder = join(cacheRoot(), hashOf([...key, ...(sandbox?.own ?? [])]));
  const found = intactBuild(folder);
  if (found) return found;
  let draft: string | undefined;
  const removeDraft = (): void => {
    for (const path of draft ? [draft, `${draft}-old`] : [])
      fs.rmSync(path, { recursive: true, force: true });
  };
  process.on('exit', removeDraft);
  try {
    fs.mkdirSync(cacheRoot(), { recursive: true });
    draft = fs.mkdtempSync(`${folder}-`);
    await build(draft);
    fs.writeFileSync(join(draft, SEAL), sealOf(draft, filesIn(draft)), { flag: 'wx' });
    if (fs.existsSync(folder) && !intactBuild(folder)) fs.renameSync(folder, `${draft}-old`);
    fs.renameSync(draft, folder);
    return { folder, files: filesIn(folder) };
  } catch (error) {
    const ofAnother = intactBuild(folder);
    if (ofAnother) return ofAnother;
    throw fileError('write to the cache', `${cacheRoot()} (set BOTREEL_CACHE to move it)`, error);
  } finally {
    process.off('exit', removeDraft);
    removeDraft();
  }
}
