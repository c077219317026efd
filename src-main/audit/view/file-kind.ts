export type FileKind =
  | 'spec'
  | 'control'
  | 'make'
  | 'cmake'
  | 'meson'
  | 'shell'
  | 'config'
  | 'python'
  | 'script'
  | 'c'
  | 'curly'
  | 'patch'
  | 'prose'
  | 'data';

/** By the file's name; the first match wins. */
const KINDS: [RegExp, FileKind][] = [
  [/\.(patch|diff|dpatch|debdiff)$|(^|\/)debian\/patches\/(?!.*series|README)/, 'patch'],
  [/\.spec(\.in|\.tpl)?$/, 'spec'],
  [/(^|\/)control([.-]in|\.m4)?$|\.(dsc|control)$/, 'control'],
  [/(^|\/)CMakeLists\.txt$|\.cmake(\.in)?$/, 'cmake'],
  [/(^|\/)meson(\.build|_options\.txt|\.options)$/, 'meson'],
  [/\.(py|pyx|pth|bzl)$|(^|\/)(SConstruct|SConscript|wscript|BUILD(\.bazel)?)$/, 'python'],
  [/\.(p[lm]|PL|t|rb|tcl|exp|R|lua|jl|exs?)$|(^|\/)Rakefile$/, 'script'],
  [/\.(c|h|cc|cpp|cxx|hh|hpp|hxx|inc|inl|S|m|mm|cu)(\.in)?$/, 'c'],
  [/\.(go|rs|java|kts?|scala|groovy|gradle|[cm]?[jt]sx?|cs|swift|php|d|vala|zig|qml)$/, 'curly'],
  [/(^|\/)(rules|(GNU)?[Mm]akefile[^/]*|Kbuild)$|(^|\/)debian\/rules[^/]*$|\.(mk|mak|make|am|pr[oi])$/, 'make'],
  [/\.(sh|bash|ac|m4|at|test|bats|ebuild|bb|bbappend)(\.in)?$|(^|\/)(configure(\.in)?|(PKG|APK)BUILD)$/, 'shell'],
  [/(^|\/)srcpkgs\/[^/]+\/template$/, 'shell'],
  [/\.(toml|ini|cfg|conf|ya?ml|json|xml|nix)$|(^|\/)(_constraints|_service|[^/]*rpmlintrc)$/, 'config'],
  [/\.(md|rst|adoc|changes|texi|po|html|man|[1-8])$/, 'prose'],
  [/(^|\/)([^/]*\.)?(change(log|s)|news|readme|authors|copy(ing|right)|license|todo)[^/]*$/i, 'prose'],
  [/(^|\/)debian\/tests\/[^/.]+$/, 'shell'],
  [/(^|\/)debian\/|(^|\/)series$/, 'config'],
];

export function kindOf(path: string, firstLine: string): FileKind {
  const named = KINDS.find(([pattern]) => pattern.test(path))?.[1];
  const interpreter = /^#!.{0,60}?\b(make|python|perl|ruby|(?:ba|da|k|z)?sh)[\d.]*\b/.exec(firstLine)?.[1];
  if (interpreter === undefined || (named !== undefined && named !== 'prose')) return named ?? 'data';
  if (interpreter === 'make' || interpreter === 'python') return interpreter;
  return interpreter.endsWith('sh') ? 'shell' : 'script';
}

/** Its lines are commands for a shell, or hold some. */
export function runsCommands(kind: FileKind): boolean {
  return kind === 'spec' || kind === 'make' || kind === 'shell';
}

/** It says how to build or test. */
export function isRecipe(kind: FileKind): boolean {
  return runsCommands(kind) || kind === 'cmake' || kind === 'meson' || kind === 'config';
}

export function isBuildFile(kind: FileKind): boolean {
  return kind === 'make' || kind === 'cmake' || kind === 'meson';
}

export function isProgram(kind: FileKind): boolean {
  return kind === 'c' || kind === 'curly' || kind === 'python' || kind === 'script';
}

const TEST_FOLDER =
  /(^|\/)((unit|self|auto|reg|py|g)?[-_]?test(s|ing|cases)?|test[-_]?suite[\w-]*|[a-z]+[-_]tests|__tests__|t|regress(ion)?)\//i;
const TEST_FILE =
  /(^|\/)check\.sh$|(^|\/)(tests?|tst|run[-_]?tests?)([-_.\d][^/]*)?$|[-_.](unit)?tests?\.\w+$|[-_.]spec\.(rb|[jt]s)$|\.(t|at|bats|test|phpt)$/i;

export function isTestPath(path: string): boolean {
  if (/\.(spec|ebuild)$|(^|\/)(PKG|APK)BUILD$/.test(path)) return false;
  return (
    TEST_FOLDER.test(path) ||
    TEST_FILE.test(path) ||
    /[a-z](Tests?|Spec)\.\w+$|(^|\/)(Test[A-Z][^/]*|conftest\.py)$/.test(path)
  );
}

/** Autotools' own helpers, which an honest port replaces whole and which are full of `exit 0` and `|| :`. */
export function isAutotoolsHelper(path: string): boolean {
  return /(^|\/)(config\.(guess|sub|rpath)|ltmain\.sh|(aclocal|libtool|lt\w+)\.m4|install-sh|depcomp|missing|compile)$/.test(
    path,
  );
}
