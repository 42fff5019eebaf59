// What the page asks of the browser. A frame may refuse any of it, and the page goes on without.

export type Shelf = 'localStorage' | 'sessionStorage';

export function recall(key: string, shelf: Shelf = 'localStorage'): string | null {
  try {
    return window[shelf].getItem(key);
  } catch {
    return null;
  }
}

/** Says whether the text was kept. */
export function keep(key: string, text: string, shelf: Shelf = 'localStorage'): boolean {
  try {
    window[shelf].setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

export function download(name: string, content: Blob | string): void {
  const href = URL.createObjectURL(typeof content === 'string' ? new Blob([content], { type: 'text/plain' }) : content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Whether a key is the page's to act on, rather than the browser's or that of an element that `takers` selects. */
export function isShortcut(event: KeyboardEvent, takers: string): boolean {
  const isTaken = event.target instanceof Element && event.target.closest(takers) !== null;
  return !isTaken && !event.defaultPrevented && !event.ctrlKey && !event.metaKey && !event.altKey;
}
