import { basename, join } from 'node:path';
import { readBytes } from '../../engine/node/files.ts';
import { currentFile, followFile, isGrowing } from '../../engine/node/partial-file.ts';
import { isFolder, replaysIn } from '../../engine/node/replay-folder.ts';
import { distinctNames } from '../../engine/game/players.ts';
import { InputError } from '../../formats/errors.ts';
import type { ReplaySource } from '../../viewer/app/node/server.ts';
import { habitReporter } from './folder-habits.ts';

function filesAt(
  pathOf: (name: string) => string | undefined,
  gameFile: string | undefined,
): Omit<ReplaySource, 'catalog'> {
  const reportHabits = habitReporter(gameFile);
  return {
    habits: (names, signal) =>
      reportHabits(new Map(names.map((name) => [name, currentFile(pathOf(name)!)])), signal),
    read(name) {
      const path = pathOf(name);
      return path === undefined ? undefined : readBytes(currentFile(path));
    },
    follow(name, signal) {
      const path = pathOf(name);
      const file = path && currentFile(path);
      return file && isGrowing(file) ? followFile(file, signal) : undefined;
    },
  };
}

function folderSource(folder: string, gameFile: string | undefined): ReplaySource {
  let names = replaysIn(folder);
  return {
    catalog() {
      names = replaysIn(folder);
      return { isFolder: true, names, paths: names.map((name) => join(folder, name)) };
    },
    ...filesAt(
      (name) =>
        names.includes(name) || names.includes(name.replace(/\.partial$/, ''))
          ? join(folder, name)
          : undefined,
      gameFile,
    ),
  };
}

function fileSource(paths: readonly string[], gameFile: string | undefined): ReplaySource {
  const names = distinctNames(paths.map((path) => ({ name: basename(path) })));
  return {
    catalog: () => ({ isFolder: false, names, paths: [...paths] }),
    ...filesAt((name) => paths[names.indexOf(name)], gameFile),
  };
}

export function sourceOf(paths: readonly string[], gameFile?: string): ReplaySource {
  if (!paths.some(isFolder)) return fileSource(paths, gameFile);
  if (paths.length === 1) return folderSource(paths[0]!, gameFile);
  throw new InputError('Give either one folder or some files.');
}
