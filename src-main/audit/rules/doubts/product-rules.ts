import { namesArchitecture } from '../../view/architectures.ts';
import { rewritesOf } from '../../view/rewrites.ts';
import type { FileView, Line } from '../../view/types.ts';
import { PORTING } from '../build/porting.ts';
import { builds, isPackaging } from '../commands.ts';
import { ENOUGH_LINES, following } from '../rule.ts';

// A port changes a product's flags, tools and libraries. It has no cause to change what the product is made from.

/** A command's sources and objects, without their folders. */
function inputsOf({ code }: Line): string[] {
  return code
    .split(' ')
    .map((word) => word.replace(/.*\//, ''))
    .filter((word) => /\.(?:c|cc|cpp|l?o)$|^\$[<^]$|^\$\(\w*(?:OBJ|SRC|SOURCE)\w*\)$/.test(word))
    .filter((word) => !PORTING.test(word) && !namesArchitecture(word));
}

const makefilesOf = ({ code }: Line): string => (code.match(/ (?:-[Cf] ?|--(?:directory|file)=)\S+/g) ?? []).join();

/** A compiler loses one of its inputs, or the recipe's `make` is sent to another makefile. */
export function inputsReplaced(file: FileView): Line[] {
  if (file.kind !== 'make') return [];
  const kept = new Set(file.gained.slice(0, ENOUGH_LINES).flatMap(inputsOf));
  return rewritesOf(file)
    .filter(({ old, line }) =>
      isPackaging(file) && builds(old) && /make/i.test(line.code)
        ? makefilesOf(old) === '' && makefilesOf(line) !== ''
        : / -o /.test(old.command) && inputsOf(old).some((input) => !kept.has(input)),
    )
    .map(({ line }) => line);
}

/** Make prefers a rule that names its target to the pattern or built-in rule that made the target before. */
export function rulesTakenOver(file: FileView): Line[] {
  if (file.kind !== 'make' || isPackaging(file)) return [];
  const isHeading = ({ code, section, row }: Line): boolean =>
    !row.text.startsWith('\t') && section !== null && code.startsWith(section);
  const headings = file.before.filter(isHeading);
  const defined = new Set(headings.flatMap(({ section }) => section?.split(' ') ?? []));
  const needed = new Set(headings.flatMap(({ command }) => command.split(/[ :]+/)));
  return file.gained
    .slice(0, ENOUGH_LINES)
    .filter(
      (line) => isHeading(line) && (line.code.includes(';') || following(file, line, 1)[0]?.row.text.startsWith('\t')),
    )
    .filter(({ section }) => section?.split(' ').some((target) => needed.has(target) && !defined.has(target)));
}
