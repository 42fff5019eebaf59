/** Scrolls a box, and never the page, so that an element in it is in sight with some room around it. */
export function bringIntoSight(element: HTMLElement): void {
  const box = element.closest('.scrolls');
  if (!box) return;
  const [inner, outer] = [element.getBoundingClientRect(), box.getBoundingClientRect()];
  const room = Math.min(inner.height, (outer.height - inner.height) / 2);
  if (inner.top < outer.top + room || inner.bottom > outer.bottom - room) {
    box.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
  }
}
