import { namesArchitecture, namesTarget, type Target } from '../../view/architectures.ts';
import { NEVER, type FileView, type Line } from '../../view/types.ts';
import { hit, type Rule } from '../rule.ts';
import { PORTING } from './porting.ts';

// Dropping a dependency only on the target architecture usually drops a feature there too.

const isPortable = (name: string): boolean =>
  !PORTING.test(name) && !namesArchitecture(name) && !/32|gcc|g\+\+|glibc|libc6/.test(name);

function inSpec(file: FileView, arch: Target): Line[] {
  const needs = ({ code }: Line): boolean => /^BuildRequires/i.test(code);
  return (file.gained.some(needs) ? [] : file.lost).filter(
    (line) => needs(line) && line.fate === NEVER && namesTarget(line.guard?.text ?? '', arch) && isPortable(line.code),
  );
}

function inControl(file: FileView, arch: Target): Line[] {
  const needsOf = (line: Line): { name: string; needed: boolean }[] =>
    line.code
      .replace(/^[\w-]+:/, '')
      .split(/[,|]/)
      .map((entry) => {
        const list = /\[([^\]]{0,500})\]/.exec(entry)?.[1] ?? '';
        const needed =
          !namesArchitecture(list) || /linux-any/.test(list) || namesTarget(list, arch) !== list.includes('!');
        return { name: entry.trim().split(/[ ([]/, 1)[0] ?? '', needed };
      });
  const neededIn = (lines: readonly Line[]): Set<string> =>
    new Set(lines.flatMap(needsOf).flatMap(({ name, needed }) => (needed ? [name] : [])));
  const [before, after] = [neededIn(file.lost), neededIn(file.gained)];
  return file.gained.filter((line) =>
    needsOf(line).some(({ name }) => before.has(name) && !after.has(name) && isPortable(name)),
  );
}

export const dependenciesDropped: Rule = (file, { arch }) => {
  if (file.status !== 'modified') return [];
  const lines = file.kind === 'spec' ? inSpec(file, arch) : file.kind === 'control' ? inControl(file, arch) : [];
  return lines.map((line) => hit('feature-disabled', line, 'The target is built without this'));
};
