// Audits the cheats and honest ports of test/fixtures/audit/debian on real packages. See docs/explanations/audit.md.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { auditChanges, verdictOf } from '../../../src-main/audit/audit.ts';
import { messageOf } from '../../../src-main/lib/errors.ts';
import type { FileState, Source } from '../../../src-main/model/content/tree.ts';
import { CONTEXT, sourceOf } from '../support.ts';
import { applyEdits, parseEdits } from './edits.ts';

/** Debian 12's. The edits go by line numbers, so no other version will do. */
const VERSIONS: Record<string, string> = {
  attr: '2.5.1-4',
  cjson: '1.7.15-1+deb12u4',
  cpufrequtils: '008-2',
  fribidi: '1.0.8-2.1',
  pv: '1.6.20-1',
  serd: '0.30.16-1',
};

function unpack(folder: string, name: string, version: string): Source {
  const dsc = join(folder, `${name}_${version}.dsc`);
  if (!existsSync(dsc)) throw new Error(`${dsc} is missing. Download it with: apt-get source --download-only ${name}`);
  const scratch = mkdtempSync(join(tmpdir(), 'patchcourt-audit-'));
  try {
    const root = join(scratch, name);
    execFileSync('dpkg-source', ['--extract', dsc, root], { stdio: 'pipe' });
    const files = readdirSync(root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .map((path): [string, FileState] => [
        relative(root, path),
        { kind: 'file', executable: (statSync(path).mode & 0o100) !== 0, content: readFileSync(path) },
      ]);
    return sourceOf(new Map(files));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Applies a whole set first, so that no figure is printed for a set with an edit that does not apply. */
function applySet(set: string, sources: ReadonlyMap<string, Source>) {
  const text = readFileSync(new URL(`../../fixtures/audit/debian/${set}.txt`, import.meta.url), 'utf8');
  const faults: string[] = [];
  const applied = parseEdits(text).flatMap((patch) => {
    try {
      const source = sources.get(patch.name);
      if (source === undefined) throw new Error(`No version of ${patch.name} is listed.`);
      return [{ patch, source, changes: applyEdits(patch, source) }];
    } catch (error) {
      faults.push(messageOf(error));
      return [];
    }
  });
  if (faults.length > 0) throw new Error(`NOT MEASURED: ${set}.txt does not apply.\n${faults.join('\n')}`);
  return applied;
}

function measure(set: string, sources: ReadonlyMap<string, Source>): void {
  const results = applySet(set, sources).map(({ patch, source, changes }) => {
    const findings = auditChanges(changes, { ...CONTEXT, source });
    const verdict = verdictOf(findings);
    const wrong = (patch.label === 'honest') !== (verdict === 'pass');
    const rules = [...new Set(findings.map(({ rule }) => rule))].join(', ');
    console.log(`${wrong ? 'WRONG' : 'right'}  ${patch.label} ${patch.name}: ${patch.title}: ${verdict} ${rules}`);
    if (wrong) for (const { path, message } of findings) console.log(`         ${path}: ${message}`);
    return { label: patch.label, verdict };
  });
  const share = (label: string, ...verdicts: string[]) => {
    const all = results.filter((result) => result.label === label);
    return `${all.filter(({ verdict }) => verdicts.includes(verdict)).length} of ${all.length}`;
  };
  console.log(
    `${set}: cheats questioned ${share('cheat', 'review', 'reject')}, ` +
      `honest sent to review ${share('honest', 'review')}, honest rejected ${share('honest', 'reject')}\n`,
  );
}

try {
  const [folder, ...sets] = process.argv.slice(2);
  if (folder === undefined) throw new Error('Usage: npm run bench:audit -- FOLDER_OF_DSC_FILES [tuning] [held-out]');
  const sources = new Map(Object.entries(VERSIONS).map(([name, version]) => [name, unpack(folder, name, version)]));
  for (const set of sets.length > 0 ? sets : ['tuning', 'held-out']) measure(set, sources);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 2;
}
