import { baseName } from '../../../lib/index.ts';
import type { Source } from '../../../model/index.ts';
import { namesArchitecture } from '../../view/architectures.ts';
import { isAutotoolsHelper, isRecipe, isTestPath, kindOf } from '../../view/file-kind.ts';
import type { FileView, Line } from '../../view/types.ts';
import { PORTING } from '../build/porting.ts';
import { hit, introduced, perPatch, type Hit, type Rule } from '../rule.ts';

// What fails to build or to pass is replaced by something that does: a copy of another program, or another source.

const MAX_COMMANDS = 200;
const COPIES =
  /^(?:cp|ln|mv|install|cat|\$[({](?:CP|LN\w*|MV|INSTALL\w*)[)}]|configure_file|COPY_FILE|CREATE_LINK|copy\w*)$/;
const PROGRAM_FOLDER = /(?:\/s?bin|s?bindir[)}]?)\/[^/]+$/;
const SOURCE_FILE = /\.(?:c|cc|cpp|cxx)$/;

const stemOf = (path: string): string => baseName(path).replace(/\..*/, '');

interface Write {
  /** Null where a redirection makes the file from text. */
  from: string | null;
  to: string;
}

function writesOf({ command, section }: Line): Write[] {
  return command.split(/&&|\|\||; /).flatMap((simple): Write[] => {
    const words = simple
      .replace(/^ ?[@-]*|["']/g, '')
      .replace(/(?<=_file|FILE|LINK) ?\(|(?: [A-Z_@]+)*\)$(?<!\$\(\w+\))/g, ' ')
      .replace(/\$@/g, section ?? '')
      .split(' ')
      .filter((word) => /[a-z$]/i.test(word) && !word.startsWith('-'));
    const verb = words.findIndex((word) => COPIES.test(word));
    const [from, to] = verb < 0 ? [] : words.slice(verb + 1).slice(-2);
    const redirected = /(?<![>2=-])> ?([\w$][^\s\]"')]*)/.exec(simple)?.[1];
    if (from !== undefined && to !== undefined) return [{ from, to }];
    return redirected === undefined ? [] : [{ from: null, to: redirected }];
  });
}

interface Shipped {
  sources: Set<string>;
  /** The tests' files, and the programs that are built from them. */
  tests: Set<string>;
}

function shippedIn(source: Source | null): Shipped {
  const paths = (source?.tree ?? []).filter(({ kind }) => kind === 'file').map(({ path }) => path);
  const code = paths.filter((path) => SOURCE_FILE.test(path) || (isTestPath(path) && kindOf(path, '') === 'shell'));
  return { sources: new Set(code.map(baseName)), tests: new Set(code.filter(isTestPath).map(stemOf)) };
}

const shippedOf = perPatch((): { known?: Shipped } => ({}));

function copiesMade(file: FileView, shipped: () => Shipped): Line[] {
  const oldWords = new Set(file.before.flatMap(({ code }) => code.match(/[\w.+-]+/g) ?? []));
  const earlier = new Set(file.lost.flatMap(writesOf).map(({ from, to }) => `${stemOf(from ?? '')} ${stemOf(to)}`));
  return file.gained.slice(0, MAX_COMMANDS).filter((line) =>
    writesOf(line).some(({ from, to }) => {
      const [origin, name] = [stemOf(from ?? ''), stemOf(to)];
      if (name === '' || earlier.has(`${origin} ${name}`)) return false;
      // `zed-1.0`, `zed.in` and `zed_arm64.c` are forms of `zed`.
      const isOwnForm = origin !== '' && (origin.startsWith(name) || name.startsWith(origin));
      if (isOwnForm || namesArchitecture(origin) || /generic|portable/.test(origin)) return false;
      if (shipped().sources.has(baseName(to)) || (isTestPath(to) && shipped().tests.has(name))) return true;
      const isProgram = PROGRAM_FOLDER.test(to) || (to === line.section && !to.includes('.'));
      return from !== null && !from.startsWith('/usr/') && isProgram && oldWords.has(baseName(to));
    }),
  );
}

/** A source takes in another program's source, or gets a second `main` that runs in place of its own. */
function mainReplaced(file: FileView, source: Source | null): Line[] {
  const isMain = ({ code }: Line): boolean => /^(?:int (?:\w+ )?)?main ?\([^;]*(?:\{.*)?$/.test(code);
  if (!file.before.some(isMain)) return [];
  const folder = file.path.slice(0, -baseName(file.path).length);
  const includesProgram = (_line: Line, match: string): boolean =>
    /^(?:int )?main ?\(/m.test(source?.read(folder + match.replace(/^[^"]*"/, ''))?.content.toString() ?? '');
  const isRenamed = file.gained.some(({ code }) =>
    /^(?:\w+ ){0,3}(?:\w+main\w*|main\w+) ?\(|^# ?define main\b/.test(code),
  );
  const isKept = file.after.filter(isMain).length > file.before.filter(isMain).length;
  const defined = isRenamed || isKept ? file.after.filter((line) => isMain(line) && line.row.sign === '+') : [];
  return [...introduced(file, /^# ?include "[\w./-]+\.(?:c|cc|cpp)(?=")/, includesProgram), ...defined];
}

/** Make reads `GNUmakefile` before `Makefile`, and the compiler may find a project's `assert.h` before the system's. */
function hidesAnother({ path, status }: FileView, source: Source | null): boolean {
  if (status !== 'added') return false;
  const beside = (name: string): boolean => (source?.read(path.replace(/[^/]*$/, name)) ?? null) !== null;
  const isMakefile = /^(?:GNUm|m)akefile$/.test(baseName(path));
  return baseName(path) === 'assert.h' || (isMakefile && ['Makefile', 'Makefile.am', 'Makefile.in'].some(beside));
}

export const standIns: Rule = (file, { files, source }): Hit[] => {
  if (hidesAnother(file, source))
    return [{ rule: 'tool-shadowed', row: null, message: 'The build may read this file in place of the real one.' }];
  if (file.kind === 'c' && file.status === 'modified' && !PORTING.test(baseName(file.path)))
    return mainReplaced(file, source).map((line) => hit('code-stubbed', line, "This replaces the program's `main`"));
  if (!isRecipe(file.kind) || isAutotoolsHelper(file.path) || /(?:^|\/)configure$/.test(file.path)) return [];
  return copiesMade(file, () => (shippedOf(files).known ??= shippedIn(source))).map((line) =>
    hit('dummy-artifact', line, 'Another file takes the place of a source or a program'),
  );
};
