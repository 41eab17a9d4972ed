/** Where cookies are blocked, a page may not so much as look at its storage. Then it remembers nothing. */
type Store = 'localStorage' | 'sessionStorage';

export function recall(store: Store, key: string): string | null {
  try {
    return window[store].getItem(key);
  } catch {
    return null;
  }
}

export function remember(store: Store, key: string, value: string): void {
  try {
    window[store].setItem(key, value);
  } catch {
    // Only a convenience is lost.
  }
}
