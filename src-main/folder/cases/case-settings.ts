import { suggest } from '../../lib/index.ts';
import { caseSchema, namesInRelation, splitRelations, type BrokenCase, type CaseSettings } from '../../model/index.ts';
import { readText } from '../files/saved-text.ts';
import { findTrackId, type TrackList } from '../read-rules.ts';
import { findYaml, MAX_YAML_BYTES, readYaml, type Refuse, type YamlFile } from '../yaml/yaml-file.ts';
import { readSuiteSettings } from './suite-settings.ts';

function splitPackages(key: string, written: string[], refuse: Refuse): string[] {
  const packages = written.flatMap(splitRelations);
  const wrong = packages.find((relation) => namesInRelation(relation) === null);
  if (wrong === undefined) return packages;
  throw refuse(
    [key],
    `"${wrong}" is not the name of a Debian package.`,
    'Give the name in lower case, or a relation such as gawk | mawk (>= 1.3).',
  );
}

function checkControl(settings: CaseSettings, refuse: Refuse): void {
  const keys = ['source_image', 'source_packages', 'source_dockerfile'] as const;
  const [one, other] = keys.filter((key) => settings[key] !== undefined);
  if (other !== undefined)
    throw refuse(
      [other],
      `Both "${one}" and "${other}" say where the control's image comes from.`,
      'Keep one of them.',
    );
  if (settings.source_arch === undefined) {
    if (one === undefined) return;
    throw refuse([one], `"${one}" needs "source_arch".`, 'Name an architecture on which the unpatched source builds.');
  }
  if (settings.build === undefined)
    throw refuse(['source_arch'], 'A control needs a "build" command.', 'Add one, or take "source_arch" out.');
  if (settings.source_arch === settings.arch && one === undefined) {
    const cure =
      'Name the architecture on which the unpatched source builds, or give a "source_image" in which it does.';
    throw refuse(['source_arch'], 'The control would be built just as the target is.', cure);
  }
}

/** Reads case.yaml, checks its keys against each other and the rules, and gives names their plain form. */
export function readCaseSettings(file: string, rules: TrackList): YamlFile<CaseSettings> {
  const { value, refuse } = readYaml(file, caseSchema);
  const track = findTrackId(rules, value.track);
  if (track === null) {
    const ids = rules.tracks.map(({ id }) => id);
    throw refuse(['track'], `competition.yaml has no track "${value.track}".`, suggest(value.track, ids));
  }
  const settings = { ...value, track };
  const [one, other] = (['image', 'packages', 'dockerfile', 'lock'] as const).filter((key) => value[key] !== undefined);
  if (other !== undefined)
    throw refuse([other], `Both "${one}" and "${other}" say where the image comes from.`, 'Keep one of them.');
  if (value.packages !== undefined) settings.packages = splitPackages('packages', value.packages, refuse);
  if (value.source_packages !== undefined)
    settings.source_packages = splitPackages('source_packages', value.source_packages, refuse);
  if (value.tolerance !== undefined && value.compare === 'exact') {
    throw refuse(['tolerance'], 'A tolerance contradicts `compare: exact`.', 'Keep one of them.');
  }
  const complete = readSuiteSettings(settings, refuse);
  checkControl(complete, refuse);
  return { value: complete, refuse };
}

/** Where a broken case belongs, from the lines of its case.yaml that can still be made out. */
export function salvagePlace(caseFolder: string, rules: TrackList): Pick<BrokenCase, 'track' | 'set'> {
  let text = '';
  try {
    const file = findYaml(caseFolder, 'case');
    if (file !== null) text = readText(file.path, MAX_YAML_BYTES);
  } catch {
    // The case's own problem already says why.
  }
  const valueOf = (key: string): string =>
    new RegExp(`(?:^|[{,] *)["']?${key}["']?:[ \\t]*["']?([^"'#,}\\n]*)`, 'im').exec(text)?.[1]?.trim() ?? '';
  const track = findTrackId(rules, valueOf('track'));
  const set = valueOf('set').toLowerCase();
  if (set === 'hidden' || set === 'public') return { track, set };
  // The slip may be in this very line. With no track, a case is withheld from exports and holds up both rankings.
  const isDoubtful = /^[^#\n]*(\bset["']?\s*[:=]|\bhidden\b)/im.test(text);
  return { track: isDoubtful ? null : track, set: 'public' };
}
