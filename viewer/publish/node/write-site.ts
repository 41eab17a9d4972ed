import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SiteFiles, SiteMatch, SiteWriter } from '../../../engine/arena/tournament.ts';
import { readReplay } from '../../../formats/replay/read.ts';
import { chooseFeatures } from '../site/features.ts';
import ICON from '../site/icon.svg?raw';
import { PREVIEW_SIZE, render } from '../site/layout.ts';
import type { Feature, Site } from '../site/model.ts';
import { pagesOf } from '../site/pages.ts';
import { PATHS } from '../site/paths.ts';
import STYLE from '../site/site.css?raw';
import { BUILT } from './built-viewer.ts';
import { bundleGame } from './bundle-game.ts';
import { writeExport } from './export/export.ts';

/** How far into a highlight's last turn its picture is taken. */
const PICTURE_TIME = 0.85;

function writeAssets(files: SiteFiles, gameCode: string | undefined): void {
  files.write(PATHS.style, STYLE);
  files.write(PATHS.icon, ICON);
  if (gameCode) files.write(PATHS.game, gameCode);
  for (const name of readdirSync(BUILT.element).filter((file) => /\.(js|md)$/.test(file)))
    files.write(`assets/${name}`, readFileSync(join(BUILT.element, name)));
}

async function writePictures(
  files: SiteFiles,
  { title, features }: Site,
  replays: ReadonlyMap<SiteMatch, Uint8Array>,
): Promise<void> {
  const draw = ({ match, highlight }: Feature, path: string, caption: string): Promise<void> => {
    const captions = [{ from: highlight.from, to: highlight.to, title: caption }];
    const options = { ...PREVIEW_SIZE, turn: highlight.to - 1 + PICTURE_TIME, title, captions };
    return writeExport(readReplay(replays.get(match)!), 'png', files.draftOf(path), options);
  };
  for (const feature of features) await draw(feature, PATHS.picture(feature.match), feature.highlight.title);
  if (features[0]) await draw(features[0], PATHS.sharedPicture, title);
}

export async function siteWriter(gameFile: string | undefined): Promise<SiteWriter> {
  const gameCode = gameFile && (await bundleGame(gameFile));
  return async (files, content, replays) => {
    const site = { ...content, hasGame: Boolean(gameCode), features: chooseFeatures(content.tournaments) };
    writeAssets(files, gameCode);
    for (const [match, bytes] of replays) files.write(PATHS.replay(match), bytes);
    for (const page of pagesOf(site)) files.write(page.path, render(site, page));
    if (site.url) await writePictures(files, site, replays);
  };
}
