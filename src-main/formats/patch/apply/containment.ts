import { isUtf8 } from 'node:buffer';
import type { FileChange } from '../../../model/index.ts';
import { PATCH_LIMITS } from '../limits.ts';
import { doesNotApply, Refusal, type PatchLedger } from '../parse/ledger.ts';
import { parentsOf, type DraftTree } from './patched-tree.ts';

/** The kernel gives up after as many, so a longer chain leads nowhere. */
const LINK_HOPS = 40;

export function leadsOut(name: string): Refusal {
  return new Refusal('forbidden-path', `${name} leads out of the source tree.`);
}

export function isAbsolute(name: string): boolean {
  return /^(?:[/\\]|[A-Za-z]:[/\\])/.test(name);
}

export function climbs(name: string): boolean {
  return name.split(/[/\\]/).includes('..');
}

export function refuseThroughLink(path: string, draft: DraftTree): void {
  const link = parentsOf(path).find((parent) => draft.kinds.get(parent) === 'link');
  if (link !== undefined) throw new Refusal('forbidden-path', `${path} leads through the symbolic link ${link}.`);
}

/** Also refuses a path that no file system takes: failing to write it later would look like the organizer's fault. */
export function checkPath(path: string): void {
  if (climbs(path) || isAbsolute(path)) throw leadsOut(path);
  // Windows and macOS take these spellings for .git as well.
  if (path.split(/[/\\]/).some((name) => /^(?:\.git[. ]*|git~1)$/i.test(name))) {
    throw new Refusal('forbidden-path', `${path} is in .git, which is no part of the source.`);
  }
  const { pathBytes, nameBytes } = PATCH_LIMITS;
  const names = path.split('/');
  if (names.some((name) => name === '' || name === '.')) throw doesNotApply(`"${path}" is not the path of a file.`);
  if (Buffer.byteLength(path) > pathBytes || names.some((name) => Buffer.byteLength(name) > nameBytes)) {
    throw doesNotApply(
      `${path.slice(0, 80)}... is over the limit of ${pathBytes} bytes, or ${nameBytes} for one name.`,
    );
  }
}

/** Follows a link as the kernel would, through other links. */
export function linkEscapes(path: string, tree: Pick<DraftTree, 'read'>, ledger: PatchLedger): boolean {
  const reached: string[] = [];
  const ahead = path.split('/').reverse();
  for (let hops = 0, name; hops <= LINK_HOPS && (name = ahead.pop()) !== undefined;) {
    ledger.spend('comparisons', 10 + reached.length);
    if (name === '..' && reached.pop() === undefined) return true;
    if (name === '..' || name === '.' || name === '') continue;
    const state = tree.read([...reached, name].join('/'));
    if (state?.kind !== 'link') {
      ledger.spend('contentBytes', state?.content.length ?? 0);
      reached.push(name);
      continue;
    }
    const target = state.content.toString();
    if (isAbsolute(target)) return true;
    ahead.push(...target.split(/[/\\]/).reverse());
    hops++;
  }
  return false;
}

function checkLinks(changes: FileChange[], draft: DraftTree, ledger: PatchLedger): void {
  if (!changes.some(({ before, after }) => before?.kind === 'link' || after?.kind === 'link')) return;
  for (const { path, after } of changes) {
    if (after?.kind !== 'link') continue;
    const { content } = after;
    if (content.length === 0 || content.length >= PATCH_LIMITS.pathBytes || content.includes(0) || !isUtf8(content)) {
      throw doesNotApply(`The symbolic link ${path} has no usable target.`);
    }
  }
  // A new link can also make an existing link lead out of the source.
  const changed = new Set(changes.map(({ path }) => path));
  for (const [path, kind] of draft.kinds) {
    if (kind !== 'link' || !linkEscapes(path, draft, ledger)) continue;
    if (changed.has(path) || !linkEscapes(path, draft.source, ledger)) throw leadsOut(`The symbolic link ${path}`);
  }
}

/** Checked on the whole result, since a patch may replace a folder by a file in either order. */
export function checkResult(changes: FileChange[], draft: DraftTree, ledger: PatchLedger): void {
  const added = new Set(changes.filter(({ before }) => before === null).map(({ path }) => path));
  for (const path of added) refuseThroughLink(path, draft);
  if (added.size > 0) {
    const emptyFolders = draft.source.tree.filter(({ kind }) => kind === 'folder').map(({ path }) => path);
    for (const path of [...draft.kinds.keys(), ...emptyFolders]) {
      const file = parentsOf(path).find((parent) => draft.kinds.has(parent));
      if (file !== undefined) throw doesNotApply(`${file} would be both a file and the folder of ${path}.`);
    }
  }
  checkLinks(changes, draft, ledger);
}
