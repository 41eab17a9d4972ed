import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileError } from '../files.ts';

function cacheRoot(): string {
  const { BOTREEL_CACHE, LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  const standard =
    process.platform === 'darwin' ? join(homedir(), 'Library', 'Caches') : join(homedir(), '.cache');
  return BOTREEL_CACHE || join(XDG_CACHE_HOME || LOCALAPPDATA || standard, 'botreel');
}

export function hashOf(parts: readonly (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest('hex').slice(0, 32);
}

/** The folder that `build` fills for this key. It appears whole or not at all, so builds may run side by side. */
export async function cached(key: string, build: (folder: string) => Promise<void> | void): Promise<string> {
  const folder = join(cacheRoot(), key);
  if (existsSync(folder)) return folder;
  let draft: string | undefined;
  const removeDraft = (): void => {
    if (draft) rmSync(draft, { recursive: true, force: true });
  };
  process.on('exit', removeDraft);
  try {
    mkdirSync(cacheRoot(), { recursive: true });
    draft = mkdtempSync(`${folder}-`);
    await build(draft);
    renameSync(draft, folder);
  } catch (error) {
    if (!existsSync(folder))
      throw fileError('write to the cache', `${cacheRoot()} (set BOTREEL_CACHE to move it)`, error);
  } finally {
    process.off('exit', removeDraft);
    removeDraft();
  }
  return folder;
}
