import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';

interface ChartProps {
  title: string;
  /** What it shows, for those who cannot see it. */
  words: string;
  height: number;
  /** It is drawn again when this changes, and when its width does. */
  data: unknown;
  draw: (width: number) => Element;
}

export function Chart({ title, words, height, data, draw }: ChartProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const redraw = useEffectEvent(() => {
    if (frame.current === null) return;
    const chart = draw(frame.current.clientWidth);
    chart.setAttribute('aria-hidden', 'true');
    frame.current.replaceChildren(chart);
  });
  const content = JSON.stringify(data);
  useEffect(() => {
    const observer = new ResizeObserver(() => redraw());
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, [content]);
  return (
    <figure className="chart">
      <figcaption>{title}</figcaption>
      <div ref={frame} role="img" aria-label={`${title} ${words}`} style={{ height }} />
    </figure>
  );
}
