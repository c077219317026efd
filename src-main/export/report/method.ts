import { compareNatural, groupBy, keyOf, VERSION } from '../../lib/index.ts';
import { protocolOf, resolveLimits, scoringOf, type Track } from '../../model/index.ts';
import { caseSetVersion, type Edition } from '../edition.ts';
import { teamTitle } from '../wording.ts';
import { captioned, heading, tableOf, type Block, type ReportedTrack } from './blocks.ts';

const SHORT_HASH = 12;

/** Settings as rows, under their keys in competition.yaml. */
function settingRows(value: unknown, key = ''): [string, string][] {
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return [[key, `${value}`]];
  if (typeof value !== 'object' || value === null) return [];
  if (Array.isArray(value) && value.every((item) => typeof item === 'string'))
    return [[key, value.join(', ') || 'none']];
  return Object.entries(value).flatMap(([name, inner]) => settingRows(inner, key === '' ? name : `${key}.${name}`));
}

function settingsBlock(caption: string, settings: object): Block {
  return captioned(caption, tableOf(['Setting', 'Value'], [], settingRows(settings)));
}

/** A track's patterns may quote a hidden case, so the report names only those that flagged a patch, among the findings. */
function trackSettings({ id, name, group, points, aggregate, audit, limits, ...rest }: Track): object {
  return {
    ...rest,
    ...(scoringOf(rest).caseResult === 'labels' && { points, aggregate }),
    audit: { rules: audit.rules },
  };
}

function environmentBlocks({ snapshot, scope, anonymous }: Edition): Block[] {
  const isWhole = scope === 'full' && !anonymous;
  const venues = snapshot.results.flatMap(({ facts: { venue } }) => {
    if (venue === null) return [];
    const { runner, arch, emulated, engine } = venue;
    return [[runner, `${arch}${emulated ? ', emulated' : ''}`, ...(isWhole ? [engine] : [])]];
  });
  const rows = [...groupBy(venues, (venue) => keyOf(...venue))]
    .sort(([a], [b]) => compareNatural(a, b))
    .map(([, group]) => [...(group[0] ?? []), group.length]);
  const titles = ['Runner', 'Architecture', ...(isWhole ? ['Engine'] : [])];
  return rows.length === 0 ? [] : [captioned('Where the results were judged.', tableOf(titles, ['Results'], rows))];
}

export function methodBlocks(edition: Edition, tracks: ReportedTrack[]): Block[] {
  const { snapshot, report, journalHead } = edition;
  const { models, cadence, reproducibility } = snapshot.rules;
  const versions = [
    ['Report written by', `Patchcourt ${VERSION}`],
    ['Oldest judging protocol of a result', protocolOf(snapshot)],
    ['Edition', report.frozen ? `${report.edition}, frozen` : 'Not frozen'],
    ['Last link of the journal', journalHead ?? 'The journal is empty'],
    ...tracks.map(({ track }) => [`Cases of ${track.name ?? track.id}`, caseSetVersion(edition, track.id)]),
  ];
  const entries = snapshot.teams
    .filter((team) => tracks.some(({ track }) => team.tracks.includes(track.id)))
    .map(({ id, name, version }) => [teamTitle({ team: id, name }), version.slice(0, SHORT_HASH)]);
  return [
    heading('Versions'),
    captioned('Versions of the judge and the cases.', tableOf(['What', 'Version'], [], versions)),
    ...(entries.length === 0
      ? []
      : [captioned("Each team's judged version.", tableOf(['Team', 'Version'], [], entries))]),
    ...environmentBlocks(edition),
    heading('Rules'),
    settingsBlock('Rules of the competition.', { cadence, reproducibility, models }),
    ...tracks.flatMap(({ sheet: { track } }) => [
      settingsBlock(`Rules of the track ${track.id}.`, trackSettings(track)),
      settingsBlock(`Limits of the track ${track.id}. A case may set its own.`, resolveLimits(track.limits, {})),
    ]),
  ];
}
