import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState, type RefObject } from 'react';

export const ROW_PIXELS = 20;
// Browsers cap an element's height at 16 or 33 million pixels. Past this height the scroll bar is only a scale.
const TALLEST_PIXELS = 4_000_000;

interface RowScroll {
  scroller: RefObject<HTMLDivElement | null>;
  viewPixels: number;
  contentPixels: number;
  /** Moves the top of the view to a row, which may be a fraction. */
  moveTo: (row: number) => void;
  onScroll: () => void;
}

/** The top row is the truth and the scroll bar follows it, so that any number of rows can be reached one by one. */
export function useRowScroll(rows: number, top: number, onTop: (row: number, byUser: boolean) => void): RowScroll {
  const scroller = useRef<HTMLDivElement>(null);
  const knownScrollTop = useRef(0);
  const [viewPixels, setViewPixels] = useState(0);
  const scaled = rows * ROW_PIXELS > TALLEST_PIXELS;
  const contentPixels = Math.max(viewPixels, Math.min(rows * ROW_PIXELS, TALLEST_PIXELS));
  const lastTop = Math.max(0, rows - viewPixels / ROW_PIXELS);
  const pixelsPerRow = scaled ? (contentPixels - viewPixels) / lastTop : ROW_PIXELS;

  function move(row: number, byUser: boolean): void {
    const target = Math.max(0, Math.min(lastTop, row));
    if (scroller.current !== null) {
      scroller.current.scrollTop = target * pixelsPerRow;
      knownScrollTop.current = scroller.current.scrollTop;
    }
    onTop(target, byUser);
  }

  const keepPlace = useEffectEvent(() => scaled && move(top, false));
  useLayoutEffect(() => void keepPlace(), [pixelsPerRow]);

  const step = useEffectEvent((event: WheelEvent | KeyboardEvent) => {
    const page = viewPixels / ROW_PIXELS - 1;
    const byKey = { ArrowDown: 2, ArrowUp: -2, PageDown: page, ' ': page, PageUp: -page, End: rows, Home: -rows };
    const distance = 'deltaY' in event ? event.deltaY / ROW_PIXELS : new Map(Object.entries(byKey)).get(event.key);
    if (!distance || ('deltaY' in event && (!scaled || event.shiftKey || event.ctrlKey))) return;
    event.preventDefault();
    move(top + distance, true);
  });
  useEffect(() => {
    const element = scroller.current;
    if (element === null) return;
    const listening = new AbortController();
    const observer = new ResizeObserver(() => setViewPixels(element.clientHeight));
    observer.observe(element);
    element.addEventListener('wheel', (event) => step(event), { passive: false, signal: listening.signal });
    element.addEventListener('keydown', (event) => step(event), { signal: listening.signal });
    return () => {
      observer.disconnect();
      listening.abort();
    };
  }, []);

  return {
    scroller,
    viewPixels,
    contentPixels,
    moveTo: (row) => move(row, false),
    onScroll() {
      const scrollTop = scroller.current?.scrollTop ?? 0;
      if (scrollTop === knownScrollTop.current) return;
      knownScrollTop.current = scrollTop;
      onTop(Math.min(lastTop, scrollTop / pixelsPerRow), true);
    },
  };
}
