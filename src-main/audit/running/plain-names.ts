import { isForOneArchitecture, withoutArchitecture, type Artifact } from '../../model/index.ts';

/** Files whose presence depends on how the package was fixed, such as patches and debug symbols. */
const INCIDENTAL =
  /\/$|\.build-id\/|(^|\/)usr\/(lib\/debug|src\/debug|share\/(doc|lintian))\/|\.(patch|diff|la|pyc|o|lo|buildinfo|changes)$|-(dbgsym|debuginfo|debugsource)[-_]/;
/** Helpers of one particular fix, which another need not have. */
const INTERNAL_SYMBOL =
  /^_(?!Z)|^_Z(?:N?K?St|N?K?9__gnu|T[ISV]|GV|Z)|(?:^|_)(?:neon|sve|rvv|s?sse\d*|avx\d*|asm|aarch64|arm(?:64)?|riscv(?:64)?|x86|generic|portable|fallback|scalar|compat|impl|internal|helper)(?:_|$)/i;
const SOURCE_PACKAGE = /\.src\.rpm$|\.debian\.tar/;

/** A name without what honest fixes differ in: the library folder, the architecture, the version and the revision. */
export function plainName(path: string): string {
  return withoutArchitecture(
    path
      .replace(/^\.?\//, '')
      .replace(/(^|\/)lib(?:32|64)?(?:\/\w+-linux-\w+)?\//g, '$1lib/')
      .replace(/^usr\/(?=lib\/|s?bin\/)/, '')
      .replace(/_[^_/]+_[^_/]+(\.[ud]?deb)$/, '$1')
      .replace(/-[^-/]+-[^-/]+?(\.src)?(?:\.\w+)?\.rpm$/, '$1.rpm')
      .replace(/_\d[^_/]*?(\.dsc|\.debian\.tar\.\w+)$/, '$1')
      .replace(/\.so(?:\.\d+)+$/, '.so'),
  );
}

function isIncidental(path: string): boolean {
  return INCIDENTAL.test(path);
}

/** The artifacts and the files in them that any repair should have. */
export function filesOf(artifacts: readonly Artifact[]): string[] {
  const paths = artifacts
    .filter(({ path }) => !isIncidental(path))
    .flatMap(({ path, members }) => (SOURCE_PACKAGE.test(path) ? [path] : [path, ...members]));
  return [...new Set(paths)].filter((path) => !isIncidental(path));
}

export function symbolsOf(artifacts: readonly Artifact[]): string[] {
  return [...new Set(artifacts.flatMap(({ symbols }) => symbols))].filter((symbol) => !INTERNAL_SYMBOL.test(symbol));
}

/** By plain name. A library and the links to it share one, and the largest is the library. */
export function byPlainName(artifacts: readonly Artifact[]): Map<string, Artifact> {
  const kept = artifacts.filter(({ path }) => !/-(dbgsym|debuginfo|debugsource)\b/.test(path));
  return new Map(kept.sort((a, b) => a.bytes - b.bytes).map((artifact) => [plainName(artifact.path), artifact]));
}

/** Tells which of the control's files and symbols a build for another architecture may rightly lack. */
export function architectureExcuses(
  control: readonly Artifact[],
  built: readonly Artifact[],
): Record<'file' | 'symbol', (name: string) => boolean> {
  const folderOf = (path: string): string | undefined => /^.*ARCH[^/]*\//.exec(plainName(path))?.[0];
  const folders = new Set(filesOf(built).map(folderOf));
  const namesFeature = (path: string): boolean => isForOneArchitecture(plainName(path));
  const ownPackages = control.filter(({ path }) => namesFeature(path));
  const files = new Set(ownPackages.flatMap(({ members }) => members));
  const symbols = new Set([
    ...ownPackages.flatMap((artifact) => artifact.symbols),
    ...control.flatMap(({ machineSymbols = [] }) => machineSymbols),
  ]);
  return {
    file(path) {
      if (files.has(path) || namesFeature(path)) return true;
      // `jvm/amd64/java` is owed if the build has a `jvm/arm64/`.
      const folder = folderOf(path);
      return plainName(path).includes('ARCH') && (folder === undefined || !folders.has(folder));
    },
    // Each architecture has its own type for `va_list`, which a C++ name spells out.
    symbol: (name) => symbols.has(name) || isForOneArchitecture(name) || /^_Z.*__va_list/.test(name),
  };
}
