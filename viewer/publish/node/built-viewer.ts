import { createRequire } from 'node:module';
import { join } from 'node:path';

function inDist(path: string): string {
  return join(createRequire(import.meta.url).resolve('botreel/package.json'), '../dist', path);
}

export const BUILT = {
  /** The folder of the element's scripts and their licences. */
  element: inDist('.'),
  /** The folder of the scripts of the `view` page. */
  page: inDist('page'),
  /** The script of a site's "Download the replay". */
  download: inDist('site/download.js'),
  /** The thread that draws frames of a GIF or video. */
  frameThread: inDist('node/frame-thread.entry.js'),
  /** The folders of the element as one module, to put inside an HTML file: without the debugger, and with it. */
  standalone: inDist('standalone'),
  /** The same with the code for drawn replays. */
  standaloneDrawn: inDist('standalone-drawn'),
  standaloneDebugger: inDist('standalone-debugger'),
  /** What `botreel` stands for in a user's game. */
  library: inDist('node/botreel.js'),
};
