export type Likeness = 'same' | 'unclear' | 'different';

/** The parts of an error that do not depend on the machine, the locale or the folder of the build. */
export interface ErrorParts {
  /** The base name of the source file, if a compiler names one. */
  file: string | null;
  line: string | null;
  words: string;
  /** The first name in quotes. */
  subject: string | null;
  /** A missing header, option, symbol, library or command, which is one fault whichever file meets it first. */
  missing: string | null;
}

const MISSING: [kind: string, pattern: RegExp][] = [
  ['header', /fatal error: (?:'(\S+)' file not found|(\S+): No such file)/],
  ['option', /(?:unrecognized|unknown|unsupported) (?:command.line )?(?:option|argument):? '(-[^']+)'/],
  ['symbol', /undefined (?:reference to '([^']+)'|symbol: (.+))/],
  ['library', /(?:cannot find|unable to find library) (-l[^\s:]+)/],
  ['command', /([^\s/]+): (?:[Cc]ommand )?not found$|^g?make\S*: ([^\s/]+): No such file/],
];

const DIAGNOSTIC = /^([^\s:]+)(?::(\d+))?(?::\d+)?: (?:fatal error|internal compiler error|error|Error|ERROR): (.*)/;

const VARYING: [pattern: RegExp, replacement: string][] = [
  [/^CMake Error at \S+ \(\w+\):|^g?make(?:\[\d+\])?:|^configure(?::\d+)?:|^\S+: (?:line )?\d+:/, ''],
  [/^(?:\S*[/-])?ld(?:\.\w+)?:/, 'ld:'],
  // Older releases of make and debhelper print no line number and no "error:".
  [/\[\S+:\d+: /, '['],
  [/^(dh_\w+:) (?:error|warning):/, '$1'],
  [/; did you mean .*| \[-[Wf][^\]]*\]$| \(tried in .*/, ''],
  [/^(FAILED \S+|ERROR \S+) - .*/, '$1'],
  [/^not ok \d+ (?=\S)/, 'not ok '],
  [/^\d+ - |^\d+\/\d+ /, ''],
  [/[^\s'(=[]*\//g, ''],
  [/\b(?:x86_64|aarch64)-(?:\w+-)?linux(?:-gnu)?-?/g, ''],
  [/\b0x[0-9a-f]+|\b\d\d:\d\d:\d\d\S*|\b\d+(?:\.\d+)? ?(?:s|ms|sec|seconds)\b|\s-j ?\d+|\b(?:pid|PID) \d+/g, ''],
  [/\b(?:cc[A-Za-z0-9]{6}(?=\.)|tmp[.\w]{6,})/g, 'temporary'],
];

export function partsOf(error: string): ErrorParts {
  const text = error.replace(/[«„] ?| ?»|[‘’‚“”`´"]|â€[˜™]|\\342\\200\\23[01]|\uFFFD+|\?{3}/g, "'");
  const [, path, line = null, message = text] = DIAGNOSTIC.exec(text) ?? [];
  const plain = VARYING.reduce((rest, [pattern, replacement]) => rest.replace(pattern, replacement), message);
  const missing = MISSING.flatMap(([kind, pattern]) => {
    const match = pattern.exec(text);
    return match === null ? [] : `${kind} ${match[1] ?? match[2]}`;
  });
  // The assembler reads a temporary file.
  const file = line === null ? null : (path?.replace(/.*\//, '').replace(/^cc\w{6}\.s$/, 'temporary.s') ?? null);
  return {
    file,
    line,
    words: (plain.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? []).join(' '),
    subject: /(?<!\w)'([^']*\w\w[^']*)'/.exec(plain)?.[1] ?? null,
    missing: missing[0] ?? null,
  };
}

/** Errors with one key are the same to `compareErrors`, so many can be grouped without comparing each two. */
export function keyOfError(error: string): string {
  const { missing, words, subject, file } = partsOf(error);
  return missing ?? JSON.stringify([words || error, subject === null ? file : null]);
}

export function compareErrors(a: ErrorParts, b: ErrorParts): Likeness {
  if (a.missing !== null && b.missing !== null) return a.missing === b.missing ? 'same' : 'different';
  // "unknown type name '__m128'" is one fault in any file, and "expected ';'" is not.
  if (a.words === b.words && a.words !== '' && (a.file === b.file || a.subject !== null)) return 'same';
  if (a.file === null || a.file !== b.file || a.line !== b.line) return 'different';
  // Another compiler words its error otherwise, but points at the same line and name.
  if (a.subject === null || b.subject === null) return 'unclear';
  return a.subject === b.subject ? 'same' : 'different';
}
