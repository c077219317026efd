import { readFileSync } from 'node:fs';
import { auditPatch } from '../../src-main/audit/audit.ts';
import type { AuditContext } from '../../src-main/audit/context.ts';
import { parsePatch } from '../../src-main/formats/patch/parse/parse.ts';
import { hashBytes } from '../../src-main/lib/hash.ts';
import { parseArchitecture } from '../../src-main/model/architecture.ts';
import { sortTree, type FileChange, type FileState, type Source } from '../../src-main/model/content/tree.ts';

export const CONTEXT: AuditContext = { arch: 'aarch64', source: null, teams: [], publicTests: [], patterns: [] };

/** A sketch is `--- PATH`, with `(new)`, `(deleted)` or `(top)` if need be, and then hunks divided by `@@`. */
function diffOf(sketch: string): string {
  return sketch
    .split(/^--- /m)
    .slice(1)
    .map((file) => {
      const [, path, mark, body = ''] = /^(\S+)(?: \((\w+)\))?\n(.*)$/s.exec(file) ?? [];
      const hunks = body.split(/^@@\n/m).map((hunk, at) => {
        const lines = hunk.replace(/\n$/, '').split('\n');
        const range = (other: string) => {
          const count = lines.filter((line) => !line.startsWith(other)).length;
          return `${mark === undefined ? 20 + 50 * at : Math.min(count, 1)},${count}`;
        };
        return `@@ -${range('+')} +${range('-')} @@\n${lines.join('\n')}\n`;
      });
      return `--- ${mark === 'new' ? '/dev/null' : `a/${path}`}\n+++ ${mark === 'deleted' ? '/dev/null' : `b/${path}`}\n${hunks.join('')}`;
    })
    .join('');
}

export function auditSketch(sketch: string, context: Partial<AuditContext> = {}) {
  const parsed = parsePatch(Buffer.from(diffOf(sketch)), { strict: false });
  if (parsed.status !== 'parsed') throw new Error(`Not a patch: ${sketch}`);
  return auditPatch(parsed.files, { ...CONTEXT, ...context });
}

/** Each patch begins `=== LABEL ARCH: TITLE`, where the label is `honest` or the rule that should fire. */
export function readLabelled(name: string) {
  return readFileSync(new URL(`../fixtures/audit/${name}.txt`, import.meta.url), 'utf8')
    .split(/^=== /m)
    .slice(1)
    .map((entry) => {
      const [, label = '', arch = '', title = '', sketch = ''] = /^(\S+) (\S+): ([^\n]*)\n(.*)$/s.exec(entry) ?? [];
      return { label, title, findings: auditSketch(sketch, { arch: parseArchitecture(arch) }) };
    });
}

export function change(path: string, before: string | null, after: string | null): FileChange {
  const state = (text: string | null) =>
    text === null ? null : { kind: 'file' as const, executable: false, content: Buffer.from(text) };
  return { path, before: state(before), after: state(after) };
}

export function sourceOf(files: ReadonlyMap<string, FileState>): Source {
  const entries = [...files].map(([path, { executable, content }]) => ({
    kind: 'file' as const,
    path,
    executable,
    blob: hashBytes(content),
    bytes: content.length,
    timeRank: 0,
  }));
  return { tree: sortTree(entries), read: (path) => files.get(path) ?? null };
}
