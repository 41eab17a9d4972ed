import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export function findProgram(name: string) {
  const extensions = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  return (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => extensions.map((extension) => join(folder, name + extension)))
    .find((path) => existsSync(path));
}

/** Call first in a test that needs optional programs. It skips by name; where no skip is allowed, it fails. */
export function needs(context: { skip(note: string): void }, ...programs: string[]) {
  const missing = programs.filter((name) => !findProgram(name)).join(', ');
  if (!missing) return;
  if (process.env.BOTREEL_NO_SKIP) throw new Error(`This test needs ${missing}, and no skip is allowed.`);
  context.skip(`needs ${missing}`);
}
