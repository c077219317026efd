const CUTTING = '.truncate, .two-lines, .table-row > *, .table-head > *';

function isCut(element: HTMLElement): boolean {
  return element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight + 1;
}

/** Text that ends in an ellipsis is shown whole as a tooltip, unless it has another tooltip. */
export function revealCutText(): void {
  document.addEventListener('pointerover', ({ target }) => {
    if (!(target instanceof Element) || target.closest('[title]') !== null) return;
    let element = target.closest<HTMLElement>(CUTTING);
    while (element !== null && !isCut(element)) element = element.parentElement?.closest(CUTTING) ?? null;
    if (element === null) return;
    const cut = element;
    cut.title = cut.innerText;
    // A virtualized table gives the same element other text later.
    cut.addEventListener('pointerleave', () => cut.removeAttribute('title'), { once: true });
  });
}
