import type { BotreelPlayer } from '../../player/element.ts';
import { readPlace } from '../../player/place.ts';

/**
 * In an arena's report, plays the match of a link in the page's dialog. The link holds its replay. The player takes
 * the replay's name as its id, so that an address of a moment also says of which match.
 */
export function playLinksIn(dialog: HTMLDialogElement, decode: (base64: string) => Uint8Array): void {
  const player = dialog.querySelector<BotreelPlayer>('botreel-player')!;
  const links = [...document.querySelectorAll<HTMLAnchorElement>('a[data-reel]')];
  const fileOf = (link: Element): string => link.getAttribute('href')!;
  const open = (link: HTMLAnchorElement): void => {
    dialog.querySelector('h2')!.textContent = link.dataset.title!;
    dialog.querySelector('code')!.textContent = `botreel view ${fileOf(link)}`;
    if (!dialog.open) dialog.showModal();
    player.id = fileOf(link);
    void player.load(decode(link.dataset.reel!));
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
