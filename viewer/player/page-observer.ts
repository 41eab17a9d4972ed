import type { ReactiveController, ReactiveElement } from 'lit';
import { type Place, placeFor, watchAddress } from './place.ts';

/** How far off the screen a player starts to load. */
const NEAR = '400px';
const SETTLED_MS = 4000;

interface Listener {
  changed(): void;
  /** Its size on screen may have changed. */
  moved: () => void;
  followLink(place: Place): void;
  hasUnsavedWork(): boolean;
}

/** What a player knows of the page around it. All of it stops when the player is removed. */
export class PageObserver implements ReactiveController {
  near = false;
  visible = false;
  mayBePrinted = false;
  prefersDark = false;
  reducedMotion = false;
  private connection: AbortController | undefined;

  constructor(
    private readonly element: ReactiveElement,
    private readonly listener: Listener,
  ) {
    element.addController(this);
  }

  hostConnected(): void {
    const { signal } = (this.connection = new AbortController());
    this.watchDistance('near', NEAR, signal);
    this.watchDistance('visible', '0px', signal);
    this.watchMedia('prefersDark', '(prefers-color-scheme: dark)', signal);
    this.watchMedia('reducedMotion', '(prefers-reduced-motion: reduce)', signal);
    this.watchPrinting(signal);
    watchAddress(() => {
      const place = placeFor(this.element);
      if (place) this.listener.followLink(place);
    }, signal);
    addEventListener('beforeunload', (event) => this.listener.hasUnsavedWork() && event.preventDefault(), {
      signal,
    });
    // Slides scale their content with a transform, which no observer reports. Their own listeners go first.
    for (const type of ['resize', 'transitionend', 'animationend'])
      addEventListener(type, () => requestAnimationFrame(this.listener.moved), { signal });
  }

  hostDisconnected(): void {
    this.connection?.abort();
    this.near = this.visible = false;
  }

  private watchDistance(field: 'near' | 'visible', rootMargin: string, signal: AbortSignal): void {
    const notice = (entries: IntersectionObserverEntry[]): void => {
      this[field] = entries.at(-1)!.isIntersecting;
      this.listener.changed();
      this.listener.moved();
    };
    const observer = new IntersectionObserver(notice, { rootMargin });
    observer.observe(this.element);
    signal.addEventListener('abort', () => observer.disconnect());
  }

  /**
   * A print cannot wait for a download. So where pages get printed, which is hardly on phones, a player that is far
   * off the screen loads too once the page has settled.
   */
  private watchPrinting(signal: AbortSignal): void {
    const want = (): void => {
      this.mayBePrinted = true;
      this.listener.changed();
    };
    addEventListener('beforeprint', want, { signal });
    matchMedia('print').addEventListener('change', want, { signal });
    const timer = matchMedia('(pointer: coarse)').matches ? undefined : setTimeout(want, SETTLED_MS);
    signal.addEventListener('abort', () => clearTimeout(timer));
  }

  private watchMedia(field: 'prefersDark' | 'reducedMotion', query: string, signal: AbortSignal): void {
    const media = matchMedia(query);
    const notice = (): void => {
      this[field] = media.matches;
      this.listener.changed();
    };
    this[field] = media.matches;
    media.addEventListener('change', notice, { signal });
  }
}
