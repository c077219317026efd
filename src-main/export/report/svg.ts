import { markup, type Markup } from '../html/markup.ts';
import { widthOf } from '../latex/text.ts';

// A figure is also saved as a file of its own, so it takes nothing from the page's style but the colour of text.

export const WIDTH = 720;
export const ACCENT = '#4a6cf0';
/** Where a chart begins that has the teams' names on its left. */
export const NAMES_WIDTH = 210;
export const LETTER_WIDTH = 6.8;
const NAME_EMS = 12.5;
const SPACE_EMS = 0.3;

const round = (value: number): number => Number(value.toFixed(1));

export function svg(title: string, width: number, height: number, content: (Markup | Markup[])[]): Markup {
  return markup`<svg xmlns="http://www.w3.org/2000/svg" role="img" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="Helvetica, Arial, sans-serif" font-size="12"><title>${title}</title>
${content}</svg>`;
}

/** Short enough for a chart, and without the characters that XML forbids. */
export function shortName(name: string): string {
  const letters = [...name.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ')];
  let ems = 0;
  const shown = letters.filter((letter) => (ems += widthOf(letter) || SPACE_EMS) <= NAME_EMS);
  return `${shown.join('')}${shown.length < letters.length ? '…' : ''}`;
}

/** `y` is the middle of the text. */
export function text(x: number, y: number, content: string | number, anchor = 'middle', fill = 'currentColor'): Markup {
  return markup`<text x="${round(x)}" y="${round(y + 4)}" text-anchor="${anchor}" fill="${fill}">${content}</text>`;
}

export function box(x: number, y: number, width: number, height: number, fill: string, opacity = 1): Markup {
  return markup`<path d="M${round(x)} ${round(y)}h${round(width)}v${round(height)}h${-round(width)}z" fill="${fill}" fill-opacity="${opacity.toFixed(2)}"/>`;
}

export function line(x1: number, y1: number, x2: number, y2: number, opacity: number): Markup {
  return markup`<path d="M${round(x1)} ${round(y1)}L${round(x2)} ${round(y2)}" stroke="currentColor" stroke-opacity="${opacity}"/>`;
}

export function dot(x: number, y: number): Markup {
  return markup`<circle cx="${round(x)}" cy="${round(y)}" r="4.5" style="fill:${ACCENT}"/>`;
}

export interface Scale {
  at: (value: number) => number;
  ticks: number[];
}

/** Spans zero and all the values between two round ticks, from the coordinate `from` to `to`. */
export function scaleOf(values: readonly number[], from: number, to: number): Scale {
  const [least, most] = [Math.min(0, ...values), Math.max(0, ...values)];
  const rough = (most - least || 1) / 6;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  const count = Math.max(1, Math.ceil(most / step) - first);
  return {
    at: (value) => from + ((to - from) * (value / step - first)) / count,
    ticks: Array.from({ length: count + 1 }, (_, at) => Number(((first + at) * step).toPrecision(6))),
  };
}
