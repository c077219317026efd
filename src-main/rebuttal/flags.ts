import { posix } from 'node:path';
import type { Blobs } from '../model/blobs.ts';
import { mainBlobOf, type AdversarialTest, type AdversarialTrial } from '../model/rebuttal.ts';
import type { CaseVersion } from '../model/roster.ts';
import { loadTree } from '../model/tree.ts';
import { decodeText } from '../platform/text.ts';

/** Something that an organizer should see before accepting a test. None of them makes it invalid. */
export interface Flag {
  code: 'reads-source' | 'depends-on-text' | 'near-limit' | 'kills-nothing' | 'kills-only-own' | 'kills-everything';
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

export function flagsOfContent(
  blobs: Blobs,
  version: CaseVersion,
  test: AdversarialTest,
  trial: AdversarialTrial | null,
): Flag[] {
  const flags: Flag[] = [];
  if (test.kind !== 'io' && version.reference !== null) {
    const paths = loadTree(blobs, version.source).flatMap(({ kind, path }) => (kind === 'file' ? path : []));
    const added = decodeText(blobs.read(version.reference)).match(/(?<=^\+)(?!\+\+ ).*/gm) ?? [];
    const message = findSourceReading(
      decodeText(blobs.read(mainBlobOf(test)).subarray(0, MOST_READ_BYTES)),
      paths,
      added,
    );
    if (message !== null) flags.push({ code: 'reads-source', message });
  }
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
export function flagsOfKills(team: string, kills: readonly { team: string }[], patchCount: number): Flag[] {
  if (kills.length === 0) return [{ code: 'kills-nothing', message: 'Every surviving patch passes it.' }];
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
