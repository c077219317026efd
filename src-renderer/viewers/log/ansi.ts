import Anser from 'anser';

// Links, window titles, character sets and cursor moves: every code that sets no colour.
// eslint-disable-next-line no-control-regex -- terminal codes are made of control characters
const OTHER_CODES = /\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b\([A-Z]|\x1b\[[0-?]*[ -/]*[@-ln-~]/g;
const HUES = ['black', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', 'white'];

export interface Span {
  text: string;
  className: string;
  /** It is part of what is being searched for. */
  found: boolean;
}

function channelsOf({ fg, fg_truecolor }: Anser.AnserJsonEntry): number[] {
  if (fg === 'ansi-truecolor') return fg_truecolor.split(',').map(Number);
  const cube = Number(fg.replace('ansi-palette-', '')) - 16;
  return cube < 216 ? [Math.floor(cube / 36), Math.floor(cube / 6) % 6, cube % 6] : [0, 0, 0];
}

/** Every colour becomes one of the theme's, and nothing is concealed, so that no log can make its text unreadable. */
function classOf(entry: Anser.AnserJsonEntry): string {
  let hue = /^ansi-(?:bright-)?([a-z]+)$/.exec(entry.fg ?? '')?.[1];
  if (entry.fg && !HUES.includes(hue ?? '')) {
    const channels = channelsOf(entry);
    const strong = Math.max(...channels) * 0.6;
    hue = HUES[channels.reduce((bits, channel, index) => bits | (Number(channel > strong) << index), 0)];
  }
  return [hue, ...entry.decorations].flatMap((name) => (name ? [`ansi-${name}`] : [])).join(' ');
}

/** Colours carry over from row to row, as on a terminal. */
export function colourRows(texts: readonly string[]): Span[][] {
  const anser = new Anser();
  let className = '';
  return texts.map((text) =>
    anser.ansiToJson(text.replace(OTHER_CODES, ''), { use_classes: true }).flatMap((entry, index) => {
      if (index > 0) className = classOf(entry);
      return entry.content === '' ? [] : [{ text: entry.content, className, found: false }];
    }),
  );
}

/** Cuts the spans where the query begins and ends; it may run across colours. */
export function markQuery(spans: Span[], query: string): Span[] {
  const plain = spans.map(({ text }) => text).join('');
  const text = query === query.toLowerCase() ? plain.toLowerCase() : plain;
  if (query === '' || !text.includes(query)) return spans;
  const found = new Array<boolean>(text.length).fill(false);
  for (let at = text.indexOf(query); at !== -1; at = text.indexOf(query, at + query.length)) {
    found.fill(true, at, at + query.length);
  }
  let offset = 0;
  return spans.flatMap((span) => {
    const pieces: Span[] = [];
    for (const unit of span.text.split('')) {
      const piece = pieces.at(-1);
      const isFound = found[offset++] ?? false;
      if (piece?.found === isFound) piece.text += unit;
      else pieces.push({ ...span, text: unit, found: isFound });
    }
    return pieces;
  });
}
