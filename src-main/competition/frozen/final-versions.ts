import type { SubmittedVersion } from '../../folder/index.ts';
import { compareNatural } from '../../lib/index.ts';
import {
  standingEntries,
  type EntryVersion,
  type JournalEntry,
  type Roster,
  type Rules,
  type Snapshot,
} from '../../model/index.ts';

export function isAfterDeadline({ cadence }: Rules, moment: string): boolean {
  return cadence.deadline !== undefined && Date.parse(moment) > Date.parse(cadence.deadline);
}

/** With no deadline in the rules, the freeze is the deadline. */
export function hasDeadlinePassed({ rules, frozen }: Pick<Snapshot, 'rules' | 'frozen'>): boolean {
  return rules.cadence.deadline === undefined ? frozen : isAfterDeadline(rules, new Date().toISOString());
}

export function missingDisclosures({ reproducibility }: Rules, { settings }: Pick<EntryVersion, 'settings'>): string[] {
  const made = new Map(Object.entries(settings.disclosures));
  return reproducibility.disclosures.filter((name) => !made.get(name)?.trim());
}

export function canBeFinal(rules: Rules, version: SubmittedVersion): boolean {
  return version.problem === null && !isAfterDeadline(rules, version.received);
}

/** By team: the version that it named, or else its last valid one before the deadline. */
export function finalVersions(
  rules: Rules,
  versions: readonly SubmittedVersion[],
  journal: readonly JournalEntry[],
): Map<string, SubmittedVersion> {
  return chooseAmong(
    versions.filter((version) => canBeFinal(rules, version)),
    journal,
  );
}

/** By team: the version that it named, or else its last. */
export function chooseAmong(
  eligible: readonly SubmittedVersion[],
  journal: readonly JournalEntry[],
): Map<string, SubmittedVersion> {
  const finals = new Map(eligible.map((version) => [version.team, version]));
  for (const { decision } of standingEntries(journal)) {
    if (decision.kind !== 'select-entry') continue;
    const named = eligible.findLast(({ team, version }) => team === decision.team && version === decision.version);
    if (named !== undefined) finals.set(named.team, named);
  }
  return finals;
}

function warnIfDisplacing(final: EntryVersion, { entries }: Roster): EntryVersion {
  const displaced = entries.find(({ team }) => team === final.team)?.submission;
  if (displaced === undefined || (displaced.kind === 'patches' && displaced.cases.length === 0)) return final;
  const warning = {
    file: `entries/${final.team}`,
    line: null,
    cause: "This is not judged: the team's final version in submissions/ takes its place.",
    cure: 'Take it in with `entry add`, or remove it.',
  };
  return { ...final, warnings: [warning, ...final.warnings] };
}

/** A final version takes the place of what entries/TEAM holds. */
export function withFinalVersions(roster: Roster, finals: readonly EntryVersion[]): Roster {
  const entries = [
    ...roster.entries.filter(({ team }) => !finals.some((final) => final.team === team)),
    ...finals.map((entry) => warnIfDisplacing(entry, roster)),
  ];
  return { ...roster, entries: entries.sort((a, b) => compareNatural(a.team, b.team)) };
}
