import { useVirtualizer } from '@tanstack/react-virtual';
import { Binary, File } from 'lucide-react';
import { useMemo, useRef, type CSSProperties, type ReactNode } from 'react';
import { Empty, Loaded, Notice } from '../components/layout/states.tsx';
import { formatBytes } from '../components/text/format.ts';
import { shortenLine } from './diff/read-diff.ts';
import { pictureControls } from './hidden-characters.ts';
import { PlainText } from './plain-text.tsx';
import { splitLines, useStoredText } from './stored-text.ts';
import { highlighter, languageOf, LONGEST_HIGHLIGHTED_LINE } from './syntax.ts';

const LINE_PIXELS = 20;
const MOST_HIGHLIGHTED_CHARACTERS = 300_000;

interface Token {
  text: string;
  className?: string;
}

/** The highlighter's markup is only read for its classes, in a template where nothing loads or runs. */
function tokenize(text: string, path: string): Token[][] {
  const lines = splitLines(text).map(pictureControls);
  if (text.length > MOST_HIGHLIGHTED_CHARACTERS || lines.some((line) => line.length > LONGEST_HIGHLIGHTED_LINE)) {
    return lines.map((line) => [{ text: shortenLine(line) }]);
  }
  const template = document.createElement('template');
  template.innerHTML = highlighter.highlight(lines.join('\n'), { language: languageOf(path) }).value;
  const walker = document.createTreeWalker(template.content, NodeFilter.SHOW_TEXT);
  const tokens: Token[][] = [[]];
  while (walker.nextNode()) {
    const { textContent, parentElement } = walker.currentNode;
    textContent?.split('\n').forEach((part, index) => {
      if (index > 0) tokens.push([]);
      tokens.at(-1)?.push({ text: part, className: parentElement?.className });
    });
  }
  return tokens;
}

/** `path` chooses the language and names the region. */
function SourceViewer({ text, path }: { text: string; path: string }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const lines = useMemo(() => tokenize(text, path), [text, path]);
  const virtualizer = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => LINE_PIXELS,
    paddingStart: 6,
    paddingEnd: 6,
    overscan: 20,
  });
  const size = { height: virtualizer.getTotalSize(), '--digits': String(lines.length).length } as CSSProperties;
  return (
    <div ref={scroller} className="scroll code" role="region" aria-label={path} tabIndex={0}>
      <div className="source-rows" style={size}>
        {virtualizer.getVirtualItems().map(({ index, start }) => (
          <div key={index} className="code-row" style={{ top: start }}>
            <span className="line-number">{index + 1}</span>
            <span>
              {lines[index]?.map((token, at) => (
                <span key={at} className={token.className}>
                  <PlainText text={token.text} />
                </span>
              ))}
            </span>
          </div>
        ))}
      </div>
    </div>
  );
}

export function StoredSource({ blob, path }: { blob: string; path: string }): ReactNode {
  return (
    <Loaded resource={useStoredText(blob)}>
      {({ text, bytes, binary, shownBytes }) =>
        binary || bytes === 0 ? (
          <Empty icon={binary ? Binary : File} title={binary ? 'A binary file' : 'An empty file'}>
            {path} has {formatBytes(bytes)} and no text to show.
          </Empty>
        ) : (
          <div className="fill">
            {shownBytes < bytes && (
              <Notice>
                These are the first {formatBytes(shownBytes)} of {formatBytes(bytes)}.
              </Notice>
            )}
            <SourceViewer text={text} path={path} />
          </div>
        )
      }
    </Loaded>
  );
}
