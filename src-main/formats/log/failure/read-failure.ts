import { MAY_HOLD_ERROR, withoutTimePrefix } from '../error-patterns.ts';
import { MAX_ROW_BYTES, withoutColours } from '../rows.ts';
import {
  isFailedTest,
  kindOfError,
  LOG_DUMP,
  MAY_MATTER,
  RANKS,
  showsLack,
  stepBegunBy,
  type Cause,
} from './causes.ts';

const MOST_CAUSES_OF_A_RANK = 300;
const LAST_LINES = 3;
const CHATTER = /^\s*$|^g?make(?:\[\d+\])?: (?:Entering|Leaving|\*\*\* Waiting)|^\++ /;
// What follows these is the build service's own report.
const END_OF_BUILD = /^dpkg-buildpackage: error: |^error: Bad exit status/;
// These say little without the next line, which holds the message or, from rustc, the place.
const HEADING = /^(?:CMake Error|error: Failed build|The following packages).*:$|^error\[E\d+\]: /;

/** The errors of the step in which a build stopped. The first explains it best. Empty only for an empty log. */
export type LoggedFailure = Cause[];

class FailureReader {
  private line = 0;
  private stage: Cause['stage'] = null;
  private causes = new Map<Cause['rank'], Map<string, Cause>>();
  private recent: { text: string; line: number }[] = [];
  /** An error whose message is on the next line. */
  private heading: Cause | null = null;
  private hasEnded = false;

  /** Takes whole lines. Most of a log holds nothing of interest, and is only counted. */
  readLines(block: string): void {
    const text = withoutColours(block);
    const lines = text.split('\n');
    const matters = this.heading !== null || MAY_HOLD_ERROR.test(text) || MAY_MATTER.test(text);
    const skipped = matters ? 0 : Math.max(0, lines.length - 10 * LAST_LINES);
    this.line += skipped;
    for (const line of lines.slice(skipped)) this.readLine(withoutTimePrefix(line.slice(0, MAX_ROW_BYTES)).trimEnd());
  }

  finish(): LoggedFailure {
    if (!this.causes.has('messenger')) this.keepLastWords();
    if (this.heading !== null) this.keep(this.heading);
    const causes = RANKS.flatMap((rank) => [...(this.causes.get(rank)?.values() ?? [])]);
    // A test may expect a compiler's error, so the failed tests come first.
    const tests = this.stage === 'test' ? causes.filter(isFailedTest) : [];
    return [...new Set([...tests, ...causes])];
  }

  private readLine(text: string): void {
    this.line++;
    const mayMatter = MAY_HOLD_ERROR.test(text) || MAY_MATTER.test(text);
    const step = mayMatter ? stepBegunBy(text) : null;
    if (step !== null) {
      // The build went on, so the errors before this step were harmless.
      [this.stage, this.recent, this.heading, this.hasEnded] = [step.stage, [], null, false];
      this.causes.clear();
      return;
    }
    if (this.hasEnded || CHATTER.test(text)) return;
    if (this.heading !== null) this.keep({ ...this.heading, text: `${this.heading.text} ${text.trim()}` });
    this.heading = null;
    const kind = mayMatter ? kindOfError(text) : null;
    if (kind?.rank === 'messenger' && !this.causes.has('messenger')) this.keepLastWords();
    if (kind !== null) {
      const cause = { ...kind, text: text.trim(), line: this.line, stage: this.stage };
      if (HEADING.test(cause.text)) this.heading = cause;
      else this.keep(cause);
      this.hasEnded = END_OF_BUILD.test(text) || LOG_DUMP.test(text);
    }
    if (this.recent.push({ text, line: this.line }) > LAST_LINES) this.recent.shift();
  }

  /** What a command said just before it failed, which is all there is of a tool with no known form of error. */
  private keepLastWords(): void {
    const isExplained = this.causes.has('specific');
    const lack = this.recent.slice(isExplained ? -1 : 0).findLast(({ text }) => showsLack(text));
    const last = lack ?? this.recent.at(-1);
    if (last !== undefined)
      this.keep({ ...last, rank: 'last-words', stage: this.stage, category: lack ? 'environment' : null });
  }

  private keep(cause: Cause): void {
    const kept = this.causes.get(cause.rank) ?? new Map<string, Cause>();
    this.causes.set(cause.rank, kept);
    if (kept.size >= MOST_CAUSES_OF_A_RANK || kept.has(cause.text)) return;
    const category = cause.category ?? cause.stage;
    // The copy lets go of the block that the line was cut from.
    const text = Buffer.from(cause.text).toString();
    kept.set(text, { ...cause, text, category });
  }
}

/** Reads a log of any size once, and holds only one chunk of it at a time. */
export async function readFailure(chunks: AsyncIterable<Buffer>, signal?: AbortSignal): Promise<LoggedFailure> {
  const reader = new FailureReader();
  const decoder = new TextDecoder();
  let unfinished = '';
  for await (const chunk of chunks) {
    signal?.throwIfAborted();
    const text = unfinished + decoder.decode(chunk, { stream: true });
    const end = text.lastIndexOf('\n');
    if (end !== -1) reader.readLines(text.slice(0, end));
    unfinished = text.slice(end + 1, end + 1 + 2 * MAX_ROW_BYTES);
  }
  reader.readLines(unfinished);
  return reader.finish();
}
