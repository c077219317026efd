import { Option, type Command } from 'commander';
import { WEAKNESS_KINDS } from '../../calibration/index.ts';
import type { Competition } from '../../competition/index.ts';
import { InputError, type Hash } from '../../lib/index.ts';
import {
  planRuling,
  selectWeaknesses,
  testsBehind,
  type TeamView,
  type WeaknessItem,
} from '../../workflows/triage/index.ts';
import { withSelectionOptions, type SelectionFlags } from '../options.ts';
import { carryOut, decisionCommand, withReview, type DecisionFlags } from './carry-out.ts';

const MOST_TESTS_SHOWN = 100;
const MOST_BYTES_SHOWN = 2000;

interface TestEvidence extends Record<'input' | 'expected' | 'actual', string | null> {
  suite: string;
  id: string;
  why: string | null;
  message: string | null;
}

/** The first of the tests that an item says are set aside, with the start of each text. */
export async function testEvidence(
  competition: Competition,
  item: WeaknessItem,
  { text }: TeamView,
): Promise<TestEvidence[]> {
  const start = (blob: Hash | null): string | null =>
    blob && text(competition.blobs.read(blob).toString('utf8', 0, MOST_BYTES_SHOWN));
  return (await testsBehind(competition, item)).slice(0, MOST_TESTS_SHOWN).map((test) => ({
    suite: test.suite,
    id: text(test.id),
    why: test.setAside,
    message: test.failure && text(test.failure.message),
    input: start(test.input),
    expected: start(test.expected),
    actual: start(test.actual),
  }));
}

type AcceptFlags = DecisionFlags & SelectionFlags & { all?: boolean; rule?: string };

export function addAccept(triage: Command): void {
  withSelectionOptions(decisionCommand(triage, 'accept', 'let cases count despite their weaknesses'), ['track', 'case'])
    .argument('[id...]', 'items of the inbox')
    .addOption(new Option('--rule <kind>', 'only weaknesses of this kind').choices(WEAKNESS_KINDS))
    .option('--all', 'every weakness that is undecided')
    .action((folder: string, ids: string[], flags: AcceptFlags) => {
      const selects = [flags.all, flags.rule, flags.track, flags.case].some((flag) => flag !== undefined);
      if (selects === ids.length > 0)
        throw new InputError(
          'Either items or a selection must be given.',
          'Give ids from `triage list`, or else --all, --rule, --track or --case.',
        );
      return withReview(folder, flags, async (competition, teamView) => {
        const chosen = selects
          ? await selectWeaknesses(competition, { tracks: flags.track, cases: flags.case, rule: flags.rule })
          : ids;
        await carryOut(competition, await planRuling(competition, chosen, 'accept'), teamView, flags);
      });
    });
}
