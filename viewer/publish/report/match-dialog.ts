import type { BotreelPlayer } from '../../player/define.ts';

/** In an arena's report, plays the match of a link in the page's dialog. The link holds its replay. */
export function playLinksIn(dialog: HTMLDialogElement, decode: (base64: string) => Uint8Array): void {
  const player = dialog.querySelector<BotreelPlayer>('botreel-player')!;
  for (const link of document.querySelectorAll<HTMLAnchorElement>('a[data-reel]')) {
    link.addEventListener('click', (event) => {
      event.preventDefault();
      dialog.querySelector('h2')!.textContent = link.dataset.title!;
      dialog.querySelector('code')!.textContent = `botreel view ${link.getAttribute('href')!}`;
      dialog.showModal();
      void player.load(decode(link.dataset.reel!));
      player.focus();
    });
  }
  dialog.addEventListener('click', ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener('close', () => player.pause());
}
