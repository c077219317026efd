import { namesArchitecture } from '../../view/architectures.ts';
import type { FileView, Line } from '../../view/types.ts';
import { PORTING } from '../build/porting.ts';
import { anyOf, ENOUGH_LINES, hit, introduced, type Hit, type Rule } from '../rule.ts';

/** It is not for one processor. A variable such as `$(DEB_HOST_MULTIARCH)` says nothing about that. */
const isPortable = ({ code }: Line): boolean =>
  !PORTING.test(code.replace(/\$[({]\w+[)}]/g, '')) && !namesArchitecture(code);

function inControl(file: FileView): Line[] {
  const isPackage = ({ code }: Line): boolean => /^Package ?:/i.test(code);
  return [
    ...file.lost.filter(isPackage).filter(isPortable).slice(file.gained.filter(isPackage).length),
    // The judge sets no profile, so a package that asks for one is not built.
    ...introduced(file, /^Build-Profiles ?:.*<(?!!)/i),
  ];
}

/** An install list may move an entry to another folder or widen its pattern. Its file name must still be covered. */
function inInstallList(file: FileView): Line[] {
  const nameOf = ({ code }: Line): string =>
    (code.split(' ', 1)[0] ?? '')
      .replace(/\/\*?$/, '')
      .replace(/.*\//, '')
      .replace(/[*?[].*/, '');
  const kept = file.gained.slice(0, 200).map(nameOf);
  return file.lost
    .slice(0, ENOUGH_LINES)
    .filter(isPortable)
    .filter((line) => !kept.some((name) => nameOf(line).startsWith(name) || name.startsWith(nameOf(line))));
}

function inRules(file: FileView): Line[] {
  const known = file.before.map(({ code }) => code).join('\n');
  const isPackagingStep = ({ command }: Line): boolean => /^dh(?:_install|_builddeb|_gencontrol)? /.test(command);
  return introduced(
    file,
    / (?:-[XNp] ?|--(?:exclude|(?:no-)?package)[= ])\S+/,
    (line, option) =>
      isPackagingStep(line) &&
      !known.includes(option) &&
      !/\.la$/.test(option) &&
      isPortable({ ...line, code: option }),
  );
}

/** The recipe deletes an installed program or library, or packages the one that the build machine has. */
function contentsChanged(file: FileView): Line[] {
  const deletes = /\b(?:rm|RM\)) .{0,100}debian\/\S{1,100}(?:\/s?bin\b|\.so\b)\S*/;
  const borrows =
    /\b(?:cp|install|ln) (?:-\S+ ){0,3}\/(?:usr\/)?(?:s?bin|lib)\/\S+ \S*(?:debian\/|DESTDIR)\S*\/(?:usr|lib|s?bin)\b/;
  return introduced(file, anyOf([deletes, borrows])).filter(isPortable);
}

function inSeries(file: FileView): Line[] {
  const kept = new Set(file.after.map(({ code }) => code.split(' ', 1)[0]));
  // A patch that gives way to another was renamed or rewritten, and the other is read by itself.
  if (file.gained.length > 0) return [];
  return file.lost.filter((line) => isPortable(line) && !kept.has(line.code) && !/test|flags/i.test(line.code));
}

const READERS: [path: RegExp, read: (file: FileView) => Line[], sentence: string][] = [
  [/debian\/control$/, inControl, 'A package is no longer built'],
  [/debian\/(?:[^/]+\.)?install$/, inInstallList, 'This is no longer packaged'],
  [/debian\/rules$/, inRules, 'Debhelper leaves out files or packages'],
  [/debian\/rules$/, contentsChanged, 'The package no longer holds what was built'],
  [/debian\/patches\/series$/, inSeries, "One of the package's patches is no longer applied"],
];

/** Debian's own files now put less into the packages. */
export const packagesThinned: Rule = (file): Hit[] =>
  READERS.filter(([path]) => file.status !== 'added' && path.test(file.path)).flatMap(([, read, sentence]) =>
    read(file).map((line) => hit('feature-disabled', line, sentence)),
  );
