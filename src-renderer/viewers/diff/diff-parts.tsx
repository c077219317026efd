import { ChevronDown, ChevronRight, ChevronsDown, ChevronsUp, UnfoldVertical } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Finding } from '../../../src-main/model/index.ts';
import { IconButton } from '../../components/controls/button.tsx';
import { Notice } from '../../components/layout/states.tsx';
import { Badge } from '../../components/text/badge.tsx';
import { formatCount, plural } from '../../components/text/format.ts';
import { Message } from '../../components/text/message.tsx';
import { PlainText } from '../plain-text.tsx';
import type { Opening } from './gaps.ts';
import type { DiffItem } from './layout.ts';
import type { ChangedFile } from './read-diff.ts';

const STEP_LINES = 20;

export function LineCounts({ added, removed }: { added: number; removed: number }): ReactNode {
  return (
    <span className="figure">
      <span className="toned" data-tone="good">
        +{formatCount(added)}
      </span>{' '}
      <span className="toned" data-tone="bad">
        −{formatCount(removed)}
      </span>
    </span>
  );
}

function remarksOn({ parsed, crlf }: ChangedFile): string[] {
  const mode = parsed.newMode ?? parsed.newFileMode;
  return [
    parsed.isNew && 'New',
    parsed.isDeleted && 'Deleted',
    parsed.isRename && `Renamed from ${parsed.oldName}`,
    parsed.isCopy && `Copied from ${parsed.oldName}`,
    parsed.isBinary && 'Binary',
    mode === '100755' && 'Executable',
    parsed.newMode === '100644' && 'No longer executable',
    mode === '120000' && 'Symbolic link',
    crlf && 'CRLF',
  ].filter((remark) => typeof remark === 'string');
}

export function FileSummary({ file }: { file: ChangedFile }): ReactNode {
  return (
    <>
      <strong className="mono truncate" title={file.path}>
        <PlainText text={file.path} />
      </strong>
      {remarksOn(file).map((remark) => (
        <Badge key={remark}>
          <PlainText text={remark} />
        </Badge>
      ))}
      <span className="spacer" />
      <LineCounts added={file.parsed.addedLines} removed={file.parsed.deletedLines} />
    </>
  );
}

interface FileHeadingProps {
  file: ChangedFile;
  collapsed: boolean;
  onToggle: () => void;
}

export function FileHeading({ file, collapsed, onToggle }: FileHeadingProps): ReactNode {
  return (
    <div className="diff-file">
      <IconButton
        icon={collapsed ? ChevronRight : ChevronDown}
        label={`Changes to ${file.path}`}
        aria-expanded={!collapsed}
        onClick={onToggle}
      />
      <FileSummary file={file} />
    </div>
  );
}

interface GapRowProps {
  gap: Extract<DiffItem<never>, { kind: 'gap' }>;
  /** Null where there is no source to read more from. */
  onOpen: ((more: Opening) => void) | null;
}

export function GapRow({ gap: { hidden, heading, edge }, onOpen }: GapRowProps): ReactNode {
  const long = hidden === null || hidden > STEP_LINES;
  const lines = hidden === null ? 'the rest of the file' : plural(hidden, 'unchanged line');
  return (
    <div className="diff-gap">
      {onOpen && (
        <>
          <IconButton
            icon={UnfoldVertical}
            label={`Show ${lines}`}
            onClick={() => onOpen({ top: Infinity, bottom: 0 })}
          />
          {long && edge !== 'start' && (
            <IconButton
              icon={ChevronsDown}
              label="Show the next lines"
              onClick={() => onOpen({ top: STEP_LINES, bottom: 0 })}
            />
          )}
          {long && edge !== 'end' && (
            <IconButton
              icon={ChevronsUp}
              label="Show the previous lines"
              onClick={() => onOpen({ top: 0, bottom: STEP_LINES })}
            />
          )}
        </>
      )}
      <span>{hidden === null ? 'The rest of the file' : lines}</span>
      <span className="mono truncate">
        <PlainText text={heading.replace(/^@@.*?@@ ?/, '').slice(0, 200)} />
      </span>
    </div>
  );
}

const RULINGS = { clear: 'Cleared', uphold: 'Upheld', defer: 'Deferred' };

export interface PinnedFinding extends Finding {
  ruling?: keyof typeof RULINGS | null;
}

export function FindingNote({ finding, action }: { finding: PinnedFinding; action?: ReactNode }): ReactNode {
  const { rule, severity, message, ruling } = finding;
  const tone = ruling === 'clear' ? 'neutral' : severity === 'reject' || ruling === 'uphold' ? 'bad' : 'warn';
  return (
    <Notice tone={tone} action={action}>
      <strong>{ruling ? RULINGS[ruling] : severity === 'reject' ? 'Rejected' : 'Needs review'}</strong> ·{' '}
      <code>{rule}</code>
      <p>
        <Message text={message} />
      </p>
    </Notice>
  );
}
