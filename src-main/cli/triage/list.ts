import type { Command } from 'commander';
import { checkSelection, type Competition } from '../../competition/index.ts';
import { plural } from '../../lib/index.ts';
import { inboxOf, isUndecided, showItem, type Item, type TeamView } from '../../workflows/triage/index.ts';
import { withSelectionOptions, type SelectionFlags } from '../options.ts';
import { print, printJson, printTable } from '../print/output.ts';
import { viewCommand, withReview, type ViewFlags } from './carry-out.ts';
import { testEvidence } from './weaknesses.ts';

const MOST_TESTS_PRINTED = 3;

async function itemJson(competition: Competition, item: Item, teamView: TeamView): Promise<object> {
  const { id, kind, rule, state, stake, track, teams, message, entry } = item;
  const common = {
    id,
    kind,
    rule,
    state,
    stake,
    track,
    case: item.case,
    team: teams[0] ?? null,
    teams,
    message,
    decision: entry,
  };
  if (item.kind === 'fault') return { ...common, set: item.set };
  if (item.kind === 'appeal') return { ...common, about: item.about, received: item.received };
  if (item.kind === 'weakness') {
    const tests = await testEvidence(competition, item, teamView);
    return {
      ...common,
      set: item.set,
      advice: item.advice,
      tests,
      limit: item.evidence.limitUse ?? null,
      qualification: item.evidence.qualification ?? null,
    };
  }
  if (item.kind === 'finding') {
    const findings = item.findings.map(({ path, line, side, message: text }) => ({ path, line, side, message: text }));
    const patches = item.exhibits.map(({ team, patch }) => ({ team, patch: patch?.name }));
    return { ...common, set: item.set, severity: item.severity, patches, findings };
  }
  const matches = item.matches.map((match) => ({
    case: match.case,
    kind: match.kind,
    teams_with_fix: match.teamsWithFix,
    teams_on_case: match.teamsOnCase,
    patches: match.exhibits.map(({ team, patch }) => ({ team, patch: patch?.name })),
  }));
  return { ...common, matches };
}

function itemRow(item: Item): string[] {
  const { id, state, stake, rule, teams, message } = item;
  const who = teams.length > 3 ? plural(teams.length, 'team') : teams.join(', ');
  return [
    id,
    state,
    stake === 'none' ? '-' : stake,
    item.kind === 'finding' ? item.severity : item.kind,
    rule,
    item.case ?? '-',
    who,
    message,
  ];
}

/** How the reference failed the first few of the tests that are set aside. */
async function printSetAside(competition: Competition, items: readonly Item[], teamView: TeamView): Promise<void> {
  for (const item of items) {
    if (item.kind !== 'weakness') continue;
    for (const { suite, id, message } of (await testEvidence(competition, item, teamView)).slice(0, MOST_TESTS_PRINTED))
      print(`${item.id}  The reference on ${suite}/${id}: ${message ?? 'It was not reported.'}`);
  }
}

export function addList(triage: Command): void {
  withSelectionOptions(viewCommand(triage, 'list', 'the inbox, with what could change a rank first'))
    .option('--all', 'also what is decided')
    .action((folder: string, flags: ViewFlags & SelectionFlags & { all?: boolean }) =>
      withReview(folder, flags, async (competition, teamView) => {
        const teams = flags.team?.map(teamView.resolve);
        checkSelection(await competition.roster(), { tracks: flags.track, cases: flags.case, teams });
        const among = (wanted: string[] | undefined, id: string | null): boolean =>
          wanted?.some((each) => each === id) ?? true;
        const items = (await inboxOf(competition))
          .filter((item) => flags.all === true || isUndecided(item) || item.state === 'info')
          .filter(
            (item) =>
              among(flags.track, item.track) &&
              among(flags.case, item.case) &&
              (teams === undefined || item.teams.some((team) => teams.includes(team))),
          )
          .map((item) => showItem(item, teamView));
        if (flags.json) return printJson(await Promise.all(items.map((item) => itemJson(competition, item, teamView))));
        if (items.length > 0)
          printTable(['Id', 'State', 'At stake', 'Kind', 'Rule', 'Case', 'Team', 'Evidence'], items.map(itemRow));
        await printSetAside(competition, items, teamView);
        print(`${plural(items.filter(isUndecided).length, 'item')} to decide.`);
      }),
    );
}
