import { namesArchitecture } from '../view/architectures.ts';
import { isRecipe } from '../view/file-kind.ts';
import type { FileView, Line } from '../view/types.ts';
import { PORTING } from './build/porting.ts';
import { hit, type Rule } from './rule.ts';

const PART = /\b(?:add_subdirectory|subdir) ?\\?\( ?['"]?[\w./-]+/i;

const PARTS = /^(?:set ?\( ?)?(?!check_|noinst_)\w{0,30}(?:TARGETS|PLUGINS|MODULES|SUBDIRS|PROGRAMS)\b/;

/** A list of things to build that the patch shortens. */
function unlisted(file: FileView): Line[] {
  const namesIn = (lines: readonly Line[]): { name: string; line: Line }[] =>
    lines
      .filter(({ command, fate }) => fate === undefined && PARTS.test(command))
      .flatMap((line) => (line.code.match(/[\w./-]+/g) ?? []).map((name) => ({ name, line })));
  const [lost, gained] = [namesIn(file.lost), namesIn(file.gained)];
  const kept = new Set(gained.map(({ name }) => name));
  return (gained.length < lost.length ? lost : [])
    .filter(({ name }) => !kept.has(name) && !PARTS.test(name) && !/^(?:set|yes|no|on|off)$/i.test(name))
    .map(({ name, line }) => ({ ...line, code: name }));
}

export const partDropped: Rule = (file) => {
  if (!isRecipe(file.kind) || file.isTest || file.status !== 'modified') return [];
  const byPatch = file.gained.some(({ code }) => PART.test(code) || /find_package|dependency\(|pkg_check/i.test(code))
    ? []
    : file.lost.filter(({ code, fate }) => fate === undefined && PART.test(code));
  const byCommand = file.gained.filter(({ command }) =>
    /^sed .*(?:add_subdirectory|subdir|SUBDIRS).*(?:\/ ?d\b|\/\/|#)/.test(command),
  );
  return [...byPatch, ...byCommand, ...unlisted(file)]
    .filter(
      ({ code }) => !PORTING.test(code) && !namesArchitecture(code) && !/test|example|bench|third|extern/i.test(code),
    )
    .map((line) => hit('feature-disabled', line, 'A part of the project is no longer built'));
};
