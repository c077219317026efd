import {
  categoryBreakdowns,
  failuresOf,
  overlapOf,
  solversOf,
  type Breakdown,
  type CaseSolvers,
} from '../../scoring/index.ts';
import { breakdownTable, figuresTable, teamTitle, type Figure } from '../wording.ts';
import { captioned, heading, tableOf, type Block, type ReportedTrack } from './blocks.ts';
import { overlapFigure } from './figures.ts';

const CLASSES: [CaseSolvers['solvedBy'], string][] = [
  ['all', 'Solved by all'],
  ['several', 'Solved by several, but not all'],
  ['one', 'Solved by one team only'],
  ['none', 'Solved by none'],
  ['open', 'Not known until every team has a verdict'],
];

export function solverBlocks({ track, sheet }: ReportedTrack): Block[] {
  const cases = solversOf(sheet, new Set(track.void_cases.map((item) => item.case)));
  const classes = CLASSES.map(([key, title]) => ({
    key,
    title,
    members: cases.filter(({ solvedBy }) => solvedBy === key),
  })).filter(({ key, members }) => key !== 'open' || members.length > 0);
  const aloneBy = (team: string): number =>
    cases.filter(({ solvedBy, teams }) => solvedBy === 'one' && teams[0] === team).length;
  const overlap = overlapOf(
    cases,
    track.rows.map(({ team }) => team),
  );
  const numbers = track.rows.map((_, at) => `#${at + 1}`);
  const overlapRows = track.rows.map((row, at) => [`${numbers[at]} ${teamTitle(row)}`, ...(overlap[at] ?? [])]);
  const overlapCaption = 'Cases that both teams solved. The diagonal is what each team solved.';
  return [
    heading('Who solved what'),
    `A case is solved by ${track.rows.some(({ labels }) => labels) ? 'a patch that is correct or better' : 'a success'}. Void cases and disqualified teams are left out.`,
    captioned(
      'Cases by how many teams solved them.',
      tableOf(
        ['Cases'],
        ['Count'],
        classes.map(({ title, members }) => [title, members.length]),
      ),
    ),
    ...classes
      .filter(({ members }) => members.length > 0)
      .map(({ key, title, members }): Block => {
        const items = members.map((item) => (key === 'one' ? `${item.case} (${item.teams.join()})` : item.case));
        return { kind: 'list', summary: `${title}: the cases`, items };
      }),
    ...(track.rows.length < 2
      ? []
      : ([
          captioned(
            'Cases that each team solved, and those that no other team solved.',
            figuresTable(track, [
              ['Solved', (_, at) => `${overlap[at]?.[at] ?? 0}`],
              ['Solved alone', ({ team }) => `${aloneBy(team)}`],
            ]),
          ),
          heading('Overlap between teams'),
          captioned(overlapCaption, tableOf(['Team'], numbers, overlapRows)),
          { kind: 'figure', caption: overlapCaption, svg: overlapFigure(track, overlap) },
        ] satisfies Block[])),
  ];
}

/** `isWithheld`: the cases are hidden from this export, and so are their tags and categories. */
export function breakdownBlocks({ track, sheet }: ReportedTrack, isWithheld: boolean): Block[] {
  const of = (by: Breakdown['by']): Breakdown[] => track.breakdowns.filter((breakdown) => breakdown.by === by);
  const kinds: [string, Omit<Breakdown, 'by'>[]][] = [
    ['tag', of('tag')],
    ['architecture', of('architecture')],
    ["the failure category of the case's unpatched build", categoryBreakdowns(sheet, track)],
  ];
  const failures = failuresOf(sheet);
  const reasons = failures.map(({ kind, reason, byTeam }): Figure => [
    kind === reason ? kind : `${kind}: ${reason}`,
    ({ team }) => `${byTeam.get(team) ?? 0}`,
  ]);
  const withheld = 'The tags and failure categories of hidden cases are only in a report of the full scope.';
  return [
    heading('Results by tag and failure category'),
    ...(isWithheld ? [withheld] : of('tag').length === 0 ? ['No case has a tag.'] : []),
    ...kinds
      .filter(([, breakdowns]) => breakdowns.length > 0)
      .map(([by, breakdowns]) =>
        captioned(`Score by ${by}, with the number of cases.`, breakdownTable(track, breakdowns)),
      ),
    failures.length > 0
      ? captioned('Why repairs failed, by reason.', figuresTable(track, reasons))
      : 'No repair failed.',
  ];
}
