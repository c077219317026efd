import { use, useLayoutEffect, useMemo, useRef, type ReactNode } from 'react';
import type { LogRow } from '../../../src-main/formats/log/index.ts';
import { MaskContext } from '../mask.ts';
import { PlainText } from '../plain-text.tsx';
import { colourRows, markQuery } from './ansi.ts';
import { ROW_PIXELS } from './use-row-scroll.ts';

interface LogRowsProps {
  /** The rows at hand, which begin at row `from`. */
  page: { from: number; rows: LogRow[] };
  top: number;
  viewPixels: number;
  lines: number;
  query: string;
  hitRow: number | undefined;
  errorRow: number | undefined;
}

export function LogRows({ page, top, viewPixels, lines, query, hitRow, errorRow }: LogRowsProps): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const mask = use(MaskContext);
  const spans = useMemo(() => colourRows(page.rows.map((row) => mask(row.text))), [page, mask]);
  const first = Math.max(page.from, Math.floor(top));
  const end = Math.min(page.from + page.rows.length, Math.ceil(top + viewPixels / ROW_PIXELS));
  const shown = Array.from({ length: Math.max(0, end - first) }, (_, index) => first + index);
  const hitShown = hitRow !== undefined && shown.includes(hitRow);
  useLayoutEffect(() => {
    const mark = element.current?.querySelector<HTMLElement>('[data-mark=hit] mark');
    const scroller = mark?.closest('.scroll');
    if (!mark || !scroller) return;
    const fits = mark.offsetLeft + mark.offsetWidth < scroller.clientWidth;
    scroller.scrollLeft = fits ? 0 : mark.offsetLeft - scroller.clientWidth / 2;
  }, [hitRow, hitShown]);

  // As wide as the whole page, so that the scroll bar does not come and go with each long line.
  const widest = Math.max(0, ...spans.map((row) => row.reduce((sum, { text }) => sum + text.length, 0)));
  const style = {
    translate: `0 ${Math.round((first - top) * ROW_PIXELS)}px`,
    minWidth: `max(100%, ${widest}ch)`,
    '--digits': String(lines).length,
  };
  return (
    <div className="log-view" style={{ height: viewPixels }}>
      <div ref={element} className="log-rows" style={style}>
        {shown.map((at) => {
          const row = page.rows[at - page.from];
          return (
            <div
              key={at}
              className="code-row"
              data-mark={at === hitRow ? 'hit' : at === errorRow ? 'error' : undefined}
            >
              <span className="line-number">{row?.continues ? '↪' : row?.line}</span>
              <span>
                {markQuery(spans[at - page.from] ?? [], query).map(({ text, className, found }, index) => {
                  const Tag = found ? 'mark' : 'span';
                  return (
                    <Tag key={index} className={className}>
                      <PlainText text={text} />
                    </Tag>
                  );
                })}
              </span>
            </div>
          );
        })}
      </div>
    </div>
  );
}
