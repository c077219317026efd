import { compareOutput } from '../../../formats/test-report/index.ts';
import { nameKey } from '../../../folder/index.ts';
import type { CaseSettings, SuiteName } from '../../../model/index.ts';
import type { Drop, DropFile } from './waiting-inputs.ts';

const OUTPUT = /\.out$/i;
const MOST_QUOTED = 60;

export interface OfferedInput {
  suite: SuiteName;
  input: DropFile;
  /** The NAME.out that came with NAME.in. */
  output: DropFile | null;
}

const stemOf = ({ path }: DropFile): string => nameKey(path.replace(/\.(in|txt|out)$/i, ''));

/** An output belongs to the input of its name in the same drop, or else to the last such input of its suite. */
export function pairInputs(drops: readonly Drop[]): { offers: OfferedInput[]; loneOutputs: DropFile[] } {
  const offersByDrop = drops.map(({ suite, files }) =>
    files.filter(({ path }) => !OUTPUT.test(path)).map((input): OfferedInput => ({ suite, input, output: null })),
  );
  const offers = offersByDrop.flat();
  const pair = (among: readonly OfferedInput[], suite: SuiteName, outputs: readonly DropFile[]): DropFile[] => {
    const open = among.filter((offer) => offer.suite === suite && offer.output === null);
    const byStem = new Map(open.map((offer) => [stemOf(offer.input), offer]));
    return outputs.filter((output) => {
      const offer = byStem.get(stemOf(output));
      if (offer === undefined || offer.output !== null) return true;
      offer.output = output;
      return false;
    });
  };
  const unpaired = drops.map(({ suite, files }, at) => ({
    suite,
    outputs: pair(
      offersByDrop[at] ?? [],
      suite,
      files.filter(({ path }) => OUTPUT.test(path)),
    ),
  }));
  return { offers, loneOutputs: unpaired.flatMap(({ suite, outputs }) => pair(offers, suite, outputs)) };
}

/** Null if the output that came with an input passes for the reference's. */
export function describeDisagreement(given: Buffer, printed: Buffer, settings: CaseSettings): string | null {
  if (compareOutput(given, printed, settings) === null) return null;
  const linesOf = (bytes: Buffer): string[] => bytes.toString().replace(/\n$/, '').split('\n');
  const [ours, theirs] = [linesOf(given), linesOf(printed)];
  const at = (ours.length > theirs.length ? ours : theirs).findIndex(
    (_, line) => compareOutput(Buffer.from(ours[line] ?? ''), Buffer.from(theirs[line] ?? ''), settings) !== null,
  );
  if (at < 0) return 'Its .out and the output of the reference differ in their line ends.';
  const quote = (line: string | undefined): string =>
    line === undefined
      ? 'nothing'
      : JSON.stringify(line.length > MOST_QUOTED ? `${line.slice(0, MOST_QUOTED)}…` : line);
  return `Its .out has ${quote(ours[at])} on line ${at + 1}, where the reference prints ${quote(theirs[at])}.`;
}
