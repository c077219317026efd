import { existsSync, readFileSync, statSync } from 'node:fs';
import { diffLines } from 'diff';
import { decodeText, markedEncoding, writeAtomically } from '../../lib/index.ts';
import { readText } from '../files/saved-text.ts';
import { editYamlText, type YamlEdit } from './edit-yaml.ts';
import { applySplices, withLineFeeds, type Splice } from './splices/splice.ts';
import { MAX_YAML_BYTES } from './yaml-file.ts';

function encode(text: string, mark: ReturnType<typeof markedEncoding>): Buffer {
  if (mark === null) return Buffer.from(text);
  const bytes = Buffer.from(`\ufeff${text}`, mark === 'utf-8' ? 'utf8' : 'utf16le');
  return mark === 'utf-16be' ? bytes.swap16() : bytes;
}

/** The file keeps its encoding, its byte-order mark and its mode. One that is not there yet is made. */
function rewrite(path: string, change: (saved: string) => string): void {
  if (!existsSync(path)) return writeAtomically(path, change(''));
  // This refuses bytes that could not be written back as they are.
  readText(path, MAX_YAML_BYTES);
  const saved = readFileSync(path);
  writeAtomically(path, encode(change(decodeText(saved)), markedEncoding(saved)), statSync(path).mode);
}

/** Changes only the bytes of these settings. */
export function editYamlFile(path: string, edits: readonly YamlEdit[]): void {
  rewrite(path, (saved) => editYamlText(saved, edits));
}

/** Saves what was typed over the file's `readText`. Lines that were left alone keep their bytes. */
export function retypeFile(path: string, typed: string): void {
  rewrite(path, (saved) => {
    let at = 0;
    const splices = diffLines(withLineFeeds(saved), withLineFeeds(typed)).flatMap(
      ({ added, removed, value }): Splice[] => {
        const from = at;
        if (!added) at += value.length;
        return added || removed ? [{ from, to: at, text: added ? value : '' }] : [];
      },
    );
    return applySplices(saved, splices);
  });
}
