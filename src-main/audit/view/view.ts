import type { Target } from './architectures.ts';
import { isBuildFile, isTestPath, kindOf } from './file-kind.ts';
import { listOf } from './sections.ts';
import { readSide } from './side.ts';
import { NEVER, type FileDiff, type FileView, type Line } from './types.ts';

/** What a change does on one architecture. Comments, moved lines and other architectures' branches drop out. */
export function viewFile(file: FileDiff, arch: Target): FileView {
  const kind = kindOf(file.path, file.passages[0]?.rows.find((row) => row.sign !== '-')?.text ?? '');
  const holdsCode = kind !== 'prose' && kind !== 'patch';
  const before = holdsCode ? readSide(file, kind, 'old', arch) : [];
  const after = holdsCode ? readSide(file, kind, 'new', arch) : [];
  const keyOf = (line: Line): string => {
    if (!file.whole || kind === 'shell') return line.code;
    // A line that goes to another section, or an entry that goes to another list, has not merely moved.
    return `${line.section}\n${isBuildFile(kind) ? listOf(line) : ''}\n${line.code}`;
  };

  const twins = new Map(before.map((line) => [line.row, line]));
  const written: Line[] = [];
  for (const line of after) {
    const twin = twins.get(line.row);
    if (twin?.code === line.code && twin.reach === line.reach) twins.delete(line.row);
    else written.push(line);
  }
  const former = new Map<string, Line[]>();
  for (const line of [...twins.values()].sort((a, b) => a.reach - b.reach)) {
    const same = former.get(keyOf(line));
    if (same === undefined) former.set(keyOf(line), [line]);
    else same.push(line);
  }

  const gained: Line[] = [];
  const lost: Line[] = [];
  for (const line of written.sort((a, b) => b.reach - a.reach)) {
    const old = former.get(keyOf(line))?.pop();
    if (line.reach > (old?.reach ?? NEVER)) gained.push(line);
    else if (old !== undefined && line.reach < old.reach) lost.push({ ...old, guard: line.guard, fate: line.reach });
  }
  for (const line of [...former.values()].flat()) if (line.reach !== NEVER) lost.push({ ...line, guard: null });
  const inOrder = (lines: Line[]): Line[] => lines.sort((a, b) => a.index - b.index);
  return { ...file, kind, isTest: isTestPath(file.path), before, after, gained: inOrder(gained), lost: inOrder(lost) };
}
