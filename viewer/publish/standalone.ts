/** The script of an exported HTML file or an arena's report: the element, which plays the replays that the page holds. */

import { html } from 'lit';
import { decodeBase64 } from '../../formats/bytes.ts';
import type { BotreelPlayer } from '../player/element.ts';
import { placeFor, readPlace } from '../player/place.ts';
import { describePlayers } from '../player/standings.ts';
import { type PlayerState, setPlugin } from '../player/state.ts';
import { pause, playHighlightsOnly } from '../player/transport.ts';
import { titleSeconds } from '../story/story.ts';

/**
 * In an arena's report, plays the match of a link in the page's dialog. The link holds its replay. The player takes
 * the replay's name as its id, so that an address of a moment also says of which match.
 */
function playLinksIn(dialog: HTMLDialogElement): void {
  const player = dialog.querySelector<BotreelPlayer>('botreel-player')!;
  const links = [...document.querySelectorAll<HTMLAnchorElement>('a[data-reel]')];
  const fileOf = (link: Element): string => link.getAttribute('href')!;
  const open = (link: HTMLAnchorElement): void => {
    dialog.querySelector('h2')!.textContent = link.dataset.title!;
    dialog.querySelector('code')!.textContent = `botreel view ${fileOf(link)}`;
    if (!dialog.open) dialog.showModal();
    player.id = fileOf(link);
    void player.load(decodeBase64(link.dataset.reel!));
    player.focus();
  };
  const followAddress = (): void => {
    const wanted = readPlace(location.hash)?.player;
    const link = links.find((each) => fileOf(each) === wanted);
    if (link) open(link);
  };
  for (const link of links) {
    link.addEventListener('click', (event) => {
      event.preventDefault();
      open(link);
    });
  }
  dialog.addEventListener('click', ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener('close', () => player.pause());
  addEventListener('hashchange', followAddress);
  followAddress();
}

export { BotreelPlayer } from '../player/element.ts';

export interface PageData {
  /** The `.reel` file in base64. */
  reel: string;
  /** Plays the replay's notes and highlights, in place of all its turns. */
  highlightsOnly?: boolean;
}

/** Covers the board until the highlights begin, as a film's title card does. */
function showTitle(state: PlayerState): void {
  const { header, game } = state.recording;
  const { position } = state;
  const card = html`<div class="ending" .style=${'--team: var(--muted)'}>
    <strong dir="auto">${header.title ?? 'Highlights'}</strong>
    <p>${game.title}: ${describePlayers(state.recording)}</p>
  </div>`;
  state.clock.waiting = titleSeconds(header.title);
  setPlugin(state, 'title', {
    overBoard: () => card,
    changed: (change) => (change === 'seek' || state.position !== position) && setPlugin(state, 'title'),
  });
}

async function present(player: BotreelPlayer, { reel, highlightsOnly }: PageData): Promise<void> {
  await player.load(decodeBase64(reel));
  player.focus();
  const { state, playing } = player;
  // A link to a moment wins over the highlights.
  if (!state || !highlightsOnly || placeFor(player)) return;
  playHighlightsOnly(state, true);
  showTitle(state);
  if (!playing) pause(state);
}

const script = document.querySelector('botreel-player > script[type="application/json"]');
if (script) void present(script.parentElement as BotreelPlayer, JSON.parse(script.textContent) as PageData);
const dialog = document.querySelector('dialog');
if (dialog) playLinksIn(dialog);
