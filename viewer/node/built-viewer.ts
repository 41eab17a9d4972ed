import { fileURLToPath } from 'node:url';

/** This code is built into dist/node/. */
function inDist(path: string): string {
  return fileURLToPath(new URL(/* @vite-ignore */ `../${path}`, import.meta.url));
}

export const BUILT = {
  /** The folder of the scripts of the `view` page. */
  page: inDist('page'),
  /** The element as one module without the debugger, to put inside an HTML file. */
  standalone: inDist('standalone/botreel-player.js'),
  standaloneLicenses: inDist('standalone/licenses.md'),
  /** What `botreel` stands for in a user's game. */
  library: inDist('node/botreel.js'),
};
