import { Diff2HtmlUI } from 'diff2html/lib/ui/js/diff2html-ui-base';
import type { DiffLine } from 'diff2html/lib/types';
import { memo, useLayoutEffect, useRef, type ReactNode } from 'react';
import { revealHiddenIn } from '../hidden-characters.ts';
import { highlighter, languageOf, LONGEST_HIGHLIGHTED_LINE } from '../syntax.ts';
import type { DiffLayout } from './layout.ts';
import { shortenLine, type ChangedFile } from './read-diff.ts';

interface DiffLinesProps {
  file: ChangedFile;
  lines: DiffLine[];
  layout: DiffLayout;
}

/** diff2html gets only the lines, which it escapes. Paths and hunk headers never pass through its templates. */
function draw(target: HTMLElement, { file, lines, layout }: DiffLinesProps): void {
  const shown = lines.map((line) => ({ ...line, content: shortenLine(line.content) }));
  const blocks = [{ header: '', oldStartLine: 0, newStartLine: 0, lines: shown }];
  const chunk = { ...file.parsed, oldName: 'file', newName: 'file', language: 'file', blocks };
  const drawing = document.createElement('div');
  const config = {
    outputFormat: layout,
    wrapLines: true,
    drawFileList: false,
    // In one column, matching would shuffle removed and added lines together.
    matching: layout === 'side-by-side' ? ('lines' as const) : ('none' as const),
    maxLineLengthHighlight: LONGEST_HIGHLIGHTED_LINE,
    highlight: lines.every((line) => line.content.length <= LONGEST_HIGHLIGHTED_LINE),
    highlightMultiline: true,
    highlightLanguages: new Map([['file', languageOf(file.path)]]),
  };
  new Diff2HtmlUI(drawing, [chunk], config, highlighter).draw();
  drawing.querySelector('.d2h-file-header')?.remove();
  drawing.querySelector('.d2h-file-wrapper')?.removeAttribute('id');
  drawing.querySelector('.d2h-info')?.closest('tr')?.remove();
  drawing.querySelectorAll('.d2h-code-line-ctn').forEach(revealHiddenIn);
  target.replaceChildren(...drawing.childNodes);
}

export const DiffLines = memo(function DiffLines({ file, lines, layout }: DiffLinesProps): ReactNode {
  const target = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (target.current !== null) draw(target.current, { file, lines, layout });
  }, [file, lines, layout]);
  return <div ref={target} className="diff-lines code" />;
});
