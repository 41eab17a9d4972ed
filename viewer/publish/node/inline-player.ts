import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Markup, markup, script } from '../../../formats/html.ts';
import { BUILT } from './built-viewer.ts';
import { bundleGame } from './bundle-game.ts';

export interface InlinePlayer {
  /** The code of each script, for a Content Security Policy to allow. */
  modules: string[];
  markup: Markup;
}

/** The element and a user's game inside a page, because a page on disk may load no other file. */
export async function inlinePlayer(
  gameFile: string | undefined,
  { debug = false, drawn = false, withBots = false } = {},
): Promise<InlinePlayer> {
  const folder = debug ? BUILT.standaloneDebugger : drawn ? BUILT.standaloneDrawn : BUILT.standalone;
  const modules = [
    ...(gameFile ? [await bundleGame(gameFile, { withBots, withReview: debug })] : []),
    await readFile(join(folder, 'botreel-player.js'), 'utf8'),
  ];
  const licenses = await readFile(join(folder, 'licenses.md'), 'utf8');
  return {
    modules,
    markup: markup`${modules.map((code) => script('module', code))}
<template id="licenses">${licenses}</template>`,
  };
}
