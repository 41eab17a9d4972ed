import { type Moment, readMoment, writeMoment } from './moment.ts';

function indexOf(player: Element): number {
  return [...document.querySelectorAll(player.localName)].indexOf(player);
}

/** The moment in the page's address, if it is meant for this player. */
export function momentFor(player: Element, fragment = location.hash): Moment | undefined {
  const moment = readMoment(fragment);
  const name = moment?.player ?? '0';
  return moment && (name === player.id || name === String(indexOf(player))) ? moment : undefined;
}

export function linkTo(player: Element, moment: Moment): string {
  const name = player.id || (indexOf(player) > 0 ? String(indexOf(player)) : undefined);
  return new URL(writeMoment({ ...moment, player: name }), location.href).href;
}

/** Calls `follow` when a link on the page names this player, also the second time, when the address stays the same. */
export function watchLinks(player: Element, follow: (moment: Moment) => void, signal: AbortSignal): void {
  const visit = (): void => {
    const moment = momentFor(player);
    if (moment) follow(moment);
  };
  const revisit = (event: Event): void => {
    const link = event.composedPath().find((target) => target instanceof HTMLAnchorElement);
    if (link?.href === location.href) visit();
  };
  addEventListener('hashchange', visit, { signal });
  addEventListener('click', revisit, { signal });
}
