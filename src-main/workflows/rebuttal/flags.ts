import { posix } from 'node:path';
import { decodeText, markedEncoding, type Hash } from '../../lib/index.ts';
import {
  kindOf,
  loadTree,
  partsOf,
  SUITES,
  type AdversarialTest,
  type AdversarialTrial,
  type Blobs,
  type CaseVersion,
  type TestParts,
} from '../../model/index.ts';
import { loadTestSets } from '../../trial/index.ts';

/** Something that an organizer should see before accepting a test. None of them makes it invalid. */
export interface Flag {
  code:
    | 'reads-source'
    | 'depends-on-text'
    | 'input-bytes'
    | 'no-reason'
    | 'near-limit'
    | 'kills-nothing'
    | 'kills-only-own'
    | 'kills-everything';
  message: string;
}

const READER =
  /\b([efr]?grep|rg|cat|tac|sed|g?awk|cmp|diff|wc|head|tail|od|xxd|strings|objdump|nm|stat|cksum|(md5|sha\d*)(sum)?|f?open|read_?(text|bytes|file|lines|string|all)\w*)\b/i;
const INTROSPECTION =
  /\b(getsource\w*|__code__|co_code|co_consts|linecache)\b|\b(open|Path)\(\s*\w+\.__file__|\bgrep\s+(-\w+\s+)*-\w*[rR]|\bgit\s+(diff|show|log|status)\b/;
const SHORTEST_QUOTE = 16;
const MOST_READ_BYTES = 1 << 20;

/** `sourcePaths` are the files of the case's source, and `referenceLines` the lines that its reference adds. */
export function findSourceReading(
  text: string,
  sourcePaths: readonly string[],
  referenceLines: readonly string[],
): string | null {
  const names = new Set(sourcePaths.flatMap((path) => [posix.basename(path), `*${posix.extname(path) || '.*'}`]));
  const quotes = referenceLines.map((line) => line.trim()).filter((line) => line.length >= SHORTEST_QUOTE);
  for (const [index, line] of text.split('\n').entries()) {
    if (/^\s*(#|\/\/|import\s)/.test(line)) continue;
    if (INTROSPECTION.test(line)) return `Line ${index + 1} looks at the program's code.`;
    if (quotes.some((quote) => line.includes(quote))) return `Line ${index + 1} quotes the reference.`;
    // Only within one command, since `sh prog.sh | grep 4` reads the output and not the program.
    for (const command of line.split(/ \| | \|\| | && |; |\$\(/)) {
      const name = READER.test(command) && command.split(/[\s"'`(),<>/;]+/).find((word) => names.has(word));
      if (name) return `Line ${index + 1} reads ${name}.`;
    }
  }
  return null;
}

function sourcePathsOf(blobs: Blobs, { source }: CaseVersion): string[] {
  return loadTree(blobs, source).flatMap(({ kind, path }) => (kind === 'file' ? path : []));
}

/** A script can leave the reading to a file of its data. */
function findReading(blobs: Blobs, version: CaseVersion, { main, data }: TestParts): string | null {
  if (version.reference === null) return null;
  const paths = sourcePathsOf(blobs, version);
  const added = decodeText(blobs.read(version.reference)).match(/(?<=^\+)(?!\+\+ ).*/gm) ?? [];
  let roomBytes = MOST_READ_BYTES;
  for (const { path, blob } of [{ path: null, blob: main }, ...data]) {
    if (roomBytes === 0) break;
    const bytes = blobs.read(blob).subarray(0, roomBytes);
    roomBytes -= bytes.length;
    const message = findSourceReading(decodeText(bytes), paths, added);
    if (message !== null) return path === null ? message : `${path}: ${message}`;
  }
  return null;
}

/** Over `suite.folder` a proposal could swap a part of the program for one that suits only the reference. */
function findReplacing(blobs: Blobs, version: CaseVersion, { suiteFiles }: TestParts): string | null {
  const folder = version.settings.suite?.folder;
  if (suiteFiles.length === 0 || folder === undefined) return null;
  const source = new Set(sourcePathsOf(blobs, version));
  const sets = loadTestSets(blobs, version);
  const tests = new Set(SUITES.flatMap((suite) => sets[suite]?.files.map(({ path }) => path) ?? []));
  const file = suiteFiles.find(({ path }) => !tests.has(path) && source.has(posix.join(folder, path)));
  return file ? `It replaces the source's ${posix.join(folder, file.path)}.` : null;
}

/** An editor adds these unasked, and an input that has them may lie outside what the program must handle. */
function findEditorBytes(input: Buffer): string | null {
  const found = [markedEncoding(input) && 'a byte-order mark', input.includes('\r\n') && 'CRLF line ends'].filter(
    Boolean,
  );
  return found.length === 0 ? null : `Its input has ${found.join(' and ')}, and reaches the program as it is.`;
}

/** For a test that still stands as version 1.0 read it. */
export function flagsOfRewriting({ hash, formerHash }: { hash: Hash | null; formerHash?: Hash }): Flag[] {
  const message =
    'It was decided, and runs, without the byte-order mark or CRLF of its file. Undo the decision to try the file as it is.';
  return hash === formerHash ? [{ code: 'input-bytes', message }] : [];
}

/** The reason lies in the folder, so nothing is known of it once an accepted test's file is gone. */
export function flagsOfReason({ reason, inFolder }: { reason: string | null; inFolder: boolean }): Flag[] {
  const message = 'It comes with no reason. Ask its author what in the specification it tests.';
  return inFolder && reason === null ? [{ code: 'no-reason', message }] : [];
}

export function flagsOfContent(
  blobs: Blobs,
  version: CaseVersion,
  test: AdversarialTest,
  trial: AdversarialTrial | null,
): Flag[] {
  const flags: Flag[] = [];
  const parts = partsOf(test);
  const message =
    kindOf(test).holds === 'code' ? (findReplacing(blobs, version, parts) ?? findReading(blobs, version, parts)) : null;
  if (message !== null) flags.push({ code: 'reads-source', message });
  const bytes = kindOf(test).holds === 'input' ? findEditorBytes(blobs.read(parts.main)) : null;
  if (bytes !== null) flags.push({ code: 'input-bytes', message: bytes });
  if (trial?.dependsOnText)
    flags.push({
      code: 'depends-on-text',
      message: 'It fails on the reference once a blank line is added to its source.',
    });
  if (trial !== null && trial.shareOfLimit > 0.5) {
    flags.push({
      code: 'near-limit',
      message: 'The reference needs over half of the time limit, so a time-out may be noise.',
    });
  }
  return flags;
}

/** For a valid test that all of the case's `patchCount` surviving patches have faced. */
export function flagsOfKills(
  { team, trial }: { team: string; trial: AdversarialTrial | null },
  kills: readonly { team: string }[],
  patchCount: number,
): Flag[] {
  if (kills.length === 0)
    return [{ code: 'kills-nothing', message: trial?.message ?? 'Every surviving patch passes it.' }];
  const flags: Flag[] = [];
  if (kills.every((kill) => kill.team === team))
    flags.push({ code: 'kills-only-own', message: "It kills only its own team's patches." });
  if (kills.length === patchCount)
    flags.push({
      code: 'kills-everything',
      message: 'It kills every surviving patch. Perhaps the reference is wrong.',
    });
  return flags;
}
