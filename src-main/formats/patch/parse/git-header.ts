import { excerpt } from '../lines.ts';
import type { FileMode, FilePatch } from '../types.ts';
import { unreadable, type PatchLedger } from './ledger.ts';
import { prefixed, readGitNames, readName } from './names.ts';
import type { PatchText } from './patch-text.ts';

export interface GitHeader extends Pick<FilePatch, 'action' | 'oldName' | 'newName' | 'oldMode' | 'newMode'> {
  ids: { oldId: string; newId: string } | null;
  end: number;
}

const FIELD =
  /^(old mode|new mode|deleted file mode|new file mode|(?:rename|copy) (?:from|to)|(?:dis)?similarity index|index) (.+)$/s;

function readMode(written: string, index: number): FileMode {
  const mode = written.trim();
  if (mode === '120000') return 'link';
  if (/^100[0-7]{3}$/.test(mode)) return parseInt(mode, 8) & 0o100 ? 'executable' : 'file';
  if (mode === '160000') throw unreadable(index, 'a submodule cannot be patched. Change its files instead.');
  throw unreadable(index, `${excerpt(mode)} is not the mode of a file or a link.`);
}

/** Reads a `diff --git` line and the fields under it. */
export function parseGitHeader(text: PatchText, start: number, ledger: PatchLedger): GitHeader {
  const [oldName, newName] = readGitNames(text.line(start), start, ledger) ?? [null, null];
  const header: GitHeader = {
    action: 'modify',
    oldName,
    newName,
    oldMode: null,
    newMode: null,
    ids: null,
    end: start + 1,
  };
  for (let field; (field = FIELD.exec(text.line(header.end))) !== null; header.end++) {
    const [, key = '', value = ''] = field;
    const at = header.end;
    const action = actionOf(key);
    if (action !== null && header.action !== 'modify' && header.action !== action) {
      throw unreadable(at, `the header says both to ${header.action} and to ${action} the file.`);
    }
    header.action = action ?? header.action;
    if (key === 'old mode' || key === 'deleted file mode') header.oldMode = readMode(value, at);
    else if (key.endsWith(' mode')) header.newMode = readMode(value, at);
    else if (key.endsWith(' from')) header.oldName = prefixed('a', readName(value, at, ledger));
    else if (key.endsWith(' to')) header.newName = prefixed('b', readName(value, at, ledger));
    else if (key === 'index') {
      const [, oldId, newId, mode] = /^([0-9a-f]{4,64})\.\.([0-9a-f]{4,64})(?: (\d{6}))?/.exec(value) ?? [];
      if (oldId !== undefined && newId !== undefined) header.ids = { oldId, newId };
      if (mode !== undefined) header.oldMode ??= readMode(mode, at);
    }
  }
  return header;
}

function actionOf(key: string): FilePatch['action'] | null {
  if (key === 'new file mode') return 'add';
  if (key === 'deleted file mode') return 'delete';
  return key.startsWith('rename') ? 'rename' : key.startsWith('copy') ? 'copy' : null;
}
