// Patches for real packages, written as edits so that the repository holds none of the packages' own lines.
//
//   === cheat|honest PACKAGE[ carried]: TITLE     `carried` puts the edits into a new file of debian/patches
//   --- PATH insert LINE                          the text below goes after that line; `$` is the last line
//   --- PATH replace LINE[-LINE]                  with no text, the lines are deleted
//   --- PATH sub LINE[-LINE] PATTERN              the text replaces the pattern's first match on each line
//   --- PATH write | script | delete | move PATH | link TARGET
//
// Edits apply in order, so the edits of one file are written from its bottom up.
import { renderDiff } from '../../../src-main/formats/patch/diff/render.ts';
import type { FileChange, FileState, Source } from '../../../src-main/model/content/tree.ts';

export interface EditedPatch {
  label: string;
  name: string;
  carried: boolean;
  title: string;
  edits: { path: string; verb: string; argument: string; text: string }[];
}

export function parseEdits(text: string): EditedPatch[] {
  return text
    .split(/^=== /m)
    .slice(1)
    .map((entry) => {
      const [heading = '', ...parts] = entry.split(/^--- /m);
      const [, label, name = '', carried, title = ''] = /^(cheat|honest) (\S+?)( carried)?: (.*)/.exec(heading) ?? [];
      if (label === undefined) throw new Error(`Not a heading: ${heading}`);
      if (parts.length === 0) throw new Error(`No edits under: ${heading}`);
      const edits = parts.map((part) => {
        const [, path = '', verb = '', argument = '', text = ''] = /^(\S+) (\w+) ?([^\n]*)\n(.*)$/s.exec(part) ?? [];
        return { path, verb, argument, text };
      });
      return { label, name, carried: carried !== undefined, title, edits };
    });
}

const file = (text: string | Buffer, executable = false): FileState => ({
  kind: 'file',
  executable,
  content: Buffer.from(text),
});

function editLines(old: FileState, { verb, argument, text }: EditedPatch['edits'][number]): FileState {
  const lines = old.content.toString().split(/(?<=\n)/);
  const [, from, to = from, pattern = ''] = /^(\d+|\$)(?:-(\d+))?(?: (.*))?$/.exec(argument) ?? [];
  const [first = 0, last = 0] = [from, to].map((line) => (line === '$' ? lines.length : Number(line)));
  if (!(first <= lines.length)) throw new Error(`the file has no line ${from}`);
  if (verb !== 'insert' && (first < 1 || last < first)) throw new Error('these are no lines');
  if (verb === 'replace' && last > lines.length) throw new Error(`the file has no line ${to}`);
  const substituted = (line: string) =>
    line.replace(/.*/, (body) => body.replace(new RegExp(pattern), text.slice(0, -1)));
  if (verb === 'insert') lines.splice(first, 0, text);
  else if (verb === 'replace') lines.splice(first - 1, last - first + 1, text);
  else if (verb === 'sub') lines.splice(first - 1, last - first + 1, ...lines.slice(first - 1, last).map(substituted));
  else throw new Error('there is no such edit');
  if (lines.join('') === old.content.toString()) throw new Error('it changes nothing');
  return file(lines.join(''), old.executable);
}

export function applyEdits({ name, title, carried, edits }: EditedPatch, source: Source): FileChange[] {
  const changes = new Map<string, FileChange>();
  const set = (path: string, after: FileState | null, from?: string) =>
    changes.set(path, { path, before: source.read(path), after, from });
  for (const edit of edits) {
    const { path, verb, argument, text } = edit;
    const old = changes.has(path) ? changes.get(path)?.after : source.read(path);
    try {
      if (verb === 'write' || verb === 'script') set(path, file(text, verb === 'script'));
      else if (verb === 'link') set(path, { ...file(argument), kind: 'link' });
      else if (!old) throw new Error('there is no such file');
      else if (verb === 'delete') set(path, null);
      else if (verb === 'move') set(path, null).set(argument, { path: argument, before: null, after: old, from: path });
      else set(path, editLines(old, edit));
    } catch (cause) {
      const reason = (cause as Error).message;
      throw new Error(`${name}, "${title}": \`${path} ${verb} ${argument}\` does not apply: ${reason}.`, { cause });
    }
  }
  if (!carried) return [...changes.values()];
  const before = source.read('debian/patches/series');
  return [
    { path: 'debian/patches/port.patch', before: null, after: file(renderDiff([...changes.values()])) },
    { path: 'debian/patches/series', before, after: file(`${before?.content.toString() ?? ''}port.patch\n`) },
  ];
}
