import { snapshotTeams, type CompetitionView } from '../../competition/index.ts';
import { compareNatural, compareText, groupBy, hashValue, InputError, nameMask, type Hash } from '../../lib/index.ts';
import { namesOfTeams, type Snapshot } from '../../model/index.ts';
import type { Preview } from '../../scoring/index.ts';
import type { Exhibit, Item } from './inbox/item.ts';

/** How a reviewer sees teams: by name, or blind. */
export interface TeamView {
  team: (id: string) => string;
  /** From a name as shown, such as "Entrant 3", back to the id of the team. */
  resolve: (shown: string) => string;
  /** The teams whose results now hold this change. */
  authors: (caseId: string, change: Hash) => string[];
  text: (text: string) => string;
  /** What `text` hides, for the viewers of diffs and logs to hide too. */
  hiddenNames: string[];
}

const same = (text: string): string => text;

function blindView(teams: Snapshot['teams']): Omit<TeamView, 'authors'> {
  // Drawn from the entries' content: the same for every organizer, and unrelated to names and ranks.
  const drawn = teams
    .map(({ id, version }) => ({ id, lot: hashValue([id, version]) }))
    .sort((a, b) => compareText(a.lot, b.lot));
  const aliases = new Map(drawn.map(({ id }, at) => [id, `Entrant ${at + 1}`]));
  const hiddenNames = namesOfTeams(teams);
  return {
    team: (id) => aliases.get(id) ?? 'A former entrant',
    resolve(shown) {
      const id = [...aliases].find(([, alias]) => alias === shown)?.[0];
      if (id === undefined) throw new InputError(`No team is shown as "${shown}".`, 'List the inbox again.');
      return id;
    },
    text: nameMask(hiddenNames),
    hiddenNames,
  };
}

export function teamViewOf({ teams, results }: Snapshot, blind: boolean = false): TeamView {
  const teamView = blind ? blindView(teams) : { team: same, resolve: same, text: same, hiddenNames: [] };
  const resultsOfCase = groupBy(results, (result) => result.case);
  const authors: TeamView['authors'] = (caseId, change) =>
    (resultsOfCase.get(caseId) ?? [])
      .filter(({ facts }) => facts.patches.some(({ applied }) => applied?.change === change))
      .map(({ team }) => teamView.team(team))
      .sort(compareNatural);
  return { ...teamView, authors };
}

/** Sorted again, since the order of the real names would give the aliases away. */
export function showTeams<Row extends { team: string }>(rows: readonly Row[], teamView: TeamView): Row[] {
  return rows.map((row) => ({ ...row, team: teamView.team(row.team) })).sort((a, b) => compareNatural(a.team, b.team));
}

export function showItem(item: Item, teamView: TeamView): Item {
  const { text } = teamView;
  const show = (exhibits: readonly Exhibit[]): Exhibit[] =>
    showTeams(exhibits, teamView).map(({ patch, ...rest }) => ({
      ...rest,
      patch: patch && { ...patch, name: text(patch.name) },
    }));
  const common = {
    teams: item.teams.map(teamView.team).sort(compareNatural),
    entry: item.entry && { ...item.entry, why: text(item.entry.why) },
  };
  if (item.kind === 'similarity')
    return { ...item, ...common, matches: item.matches.map((match) => ({ ...match, exhibits: show(match.exhibits) })) };
  const onCase = { ...common, message: text(item.message), exhibits: show(item.exhibits) };
  if (item.kind === 'appeal') return { ...item, ...onCase, contested: item.contested && text(item.contested) };
  if (item.kind !== 'finding') return { ...item, ...onCase };
  const findings = item.findings.map((finding) => ({
    ...finding,
    path: finding.path && text(finding.path),
    message: text(finding.message),
  }));
  return { ...item, ...onCase, findings };
}

export function showPreview(preview: Preview, teamView: TeamView): Preview {
  const nameOf = ({ name }: { name: string | null }): string | null => (teamView.text === same ? name : null);
  return {
    ...preview,
    ...(preview.otherSet && { otherSet: showPreview(preview.otherSet, teamView) }),
    tracks: preview.tracks.map((track) => ({
      ...track,
      teams: track.teams.map((row) => ({ ...row, team: teamView.team(row.team), name: nameOf(row) })),
      caveats: track.caveats.map(({ team, ...caveat }) => ({
        ...caveat,
        message: teamView.text(caveat.message),
        ...(team !== undefined && { team: teamView.team(team) }),
      })),
    })),
    results: showTeams(preview.results, teamView).map((result) => ({
      ...result,
      name: nameOf(result),
      labels: result.labels.map((label) => ({ ...label, patch: teamView.text(label.patch) })),
    })),
  };
}

export function showError(error: unknown, { text }: Pick<TeamView, 'text'>): unknown {
  if (!(error instanceof InputError) || text === same) return error;
  const { cause, cure, file, line } = error.problem;
  return new InputError(text(cause), text(cure), { file: file && text(file), line });
}

/** Gives `work` the reviewer's view of the teams. In blind mode, names are masked in the errors that it throws too. */
export async function withTeamView<Result>(
  competition: CompetitionView,
  blind: boolean,
  work: (teamView: TeamView) => Result | Promise<Result>,
): Promise<Result> {
  const teamView = teamViewOf(await competition.snapshot(), blind);
  try {
    return await work(teamView);
  } catch (error) {
    throw showError(error, teamView);
  }
}

/** Masks errors as `withTeamView` does, and takes no snapshot. */
export async function maskingErrors<Result>(
  competition: CompetitionView,
  blind: boolean,
  work: () => Promise<Result>,
): Promise<Result> {
  const text = blind ? blindView(snapshotTeams(await competition.roster())).text : same;
  try {
    return await work();
  } catch (error) {
    throw showError(error, { text });
  }
}
