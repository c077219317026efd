import { useVirtualizer } from '@tanstack/react-virtual';
import { Equal } from 'lucide-react';
import {
  use,
  useCallback,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  type CSSProperties,
  type ReactNode,
} from 'react';
import { Empty } from '../../components/layout/states.tsx';
import { MaskContext } from '../mask.ts';
import { DiffLines } from './diff-lines.tsx';
import { FileHeading, FindingNote, GapRow, type PinnedFinding } from './diff-parts.tsx';
import { DiffToolbar, HiddenWarning } from './diff-toolbar.tsx';
import { layOut, numberOn, type DiffItem } from './layout.ts';
import { findHidden, maskFiles, readDiff, type DiffPlace } from './read-diff.ts';
import { useDiffLayout, useDiffView } from './use-diff-view.ts';
import './diff.css';

const PIXELS = { line: 20, file: 34, gap: 28, pin: 68 };

export interface DiffViewerProps<F extends PinnedFinding> {
  /** In git's form. */
  diff: string;
  label: string;
  /** The stored files that the diff starts from. Context expands from these. */
  sources?: readonly { path: string; blob: string }[];
  /** Each is shown under its line. */
  findings?: readonly F[];
  /** The index of the finding to scroll to. */
  focus?: number;
  renderFinding?: (finding: F) => ReactNode;
  /** At the start of the toolbar. */
  controls?: ReactNode;
  /** Only the lines, side by side. */
  bare?: boolean;
}

function Viewer<F extends PinnedFinding>(props: DiffViewerProps<F>): ReactNode {
  const { diff, label, sources, findings, focus, renderFinding, controls, bare = false } = props;
  const chosen = useDiffLayout((state) => state.layout);
  const { view, toggleFile, openGap } = useDiffView(bare ? 'side-by-side' : chosen);
  const mask = use(MaskContext);
  const files = useMemo(() => maskFiles(readDiff(diff), mask), [diff, mask]);
  const hidden = useMemo(() => findHidden(files), [files]);
  const items = useMemo(
    () => layOut(files, findings ?? [], view).filter(({ kind }) => !bare || kind !== 'file'),
    [files, findings, view, bare],
  );
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => `${view.layout} ${items[index]?.key}`, [items, view.layout]),
    estimateSize(index) {
      const item = items[index];
      return item?.kind === 'lines' ? item.lines.length * PIXELS.line : PIXELS[item?.kind ?? 'gap'];
    },
  });
  const scrollTo = (align: 'start' | 'center', wanted: (item: DiffItem<F>) => boolean): void => {
    const index = items.findIndex(wanted);
    if (index !== -1) virtualizer.scrollToIndex(index, { align });
  };
  const showLine = ({ path, side, line }: DiffPlace): void =>
    scrollTo(
      'center',
      (item) =>
        item.kind === 'lines' && item.file.path === path && item.lines.some((each) => numberOn(each, side) === line),
    );
  const showFocus = useEffectEvent(() => scrollTo('center', ({ key }) => key === `pin ${focus}`));
  useEffect(() => showFocus(), [focus]);

  function draw(item: DiffItem<F> | undefined): ReactNode {
    switch (item?.kind) {
      case 'file': {
        const { path } = item.file;
        return <FileHeading file={item.file} collapsed={view.collapsed.has(path)} onToggle={() => toggleFile(path)} />;
      }
      case 'gap': {
        const { path, parsed } = item.file;
        const blob = sources?.find((source) => source.path === parsed.oldName)?.blob;
        if (blob === undefined) return item.edge !== 'end' && <GapRow gap={item} onOpen={null} />;
        return <GapRow gap={item} onOpen={(more) => openGap({ id: item.id, path, blob }, more)} />;
      }
      case 'lines':
        return <DiffLines file={item.file} lines={item.lines} layout={view.layout} />;
      case 'pin':
        return <div className="diff-pin">{renderFinding?.(item.pin) ?? <FindingNote finding={item.pin} />}</div>;
      default:
        return null;
    }
  }

  const digits = useMemo(() => {
    const ends = items.flatMap((item) => (item.kind === 'lines' ? item.lines.slice(-2) : []));
    return String(ends.reduce((most, line) => Math.max(most, line.oldNumber ?? 0, line.newNumber ?? 0), 10)).length;
  }, [items]);
  return (
    <div className="fill diff compact-toolbar">
      {!bare && (
        <DiffToolbar files={files} onFile={(file) => scrollTo('start', (item) => 'file' in item && item.file === file)}>
          {controls}
        </DiffToolbar>
      )}
      <HiddenWarning places={hidden} onShow={showLine} />
      {items.length === 0 ? (
        <Empty icon={Equal} title="No differences">
          Both sides are the same.
        </Empty>
      ) : (
        <div ref={scroller} className="scroll" role="region" aria-label={label} tabIndex={0}>
          <div
            className="diff-items"
            style={{ height: virtualizer.getTotalSize(), '--digits': digits } as CSSProperties}
          >
            {virtualizer.getVirtualItems().map(({ key, index, start }) => (
              <div key={key} ref={virtualizer.measureElement} data-index={index} style={{ top: start }}>
                {draw(items[index])}
              </div>
            ))}
          </div>
        </div>
      )}
    </div>
  );
}

/** Draws only what is in view, so that a diff of any size stays responsive. */
export function DiffViewer<F extends PinnedFinding>(props: DiffViewerProps<F>): ReactNode {
  return <Viewer key={props.diff} {...props} />;
}
