import { listSome } from '../../lib/index.ts';
import type { Artifact, AuditRuleId, Finding } from '../../model/index.ts';
import { compareBuild, type Baseline, type BuildEvidence, type Comparison } from './compare.ts';
import { byPlainName, plainName } from './plain-names.ts';

const TITLES: Record<Baseline['kind'], string> = {
  reference: 'the reference',
  control: 'the control',
  unpatched: 'the unpatched source',
  others: "the other teams' repairs",
};
const DOCUMENTATION = /^usr\/share\/(?:doc|man|info|licenses|lintian|bug|doc-base)\//;
const ANY_MACHINE = ['all', 'noarch', 'src'];

function finding(rule: AuditRuleId, message: string): Finding {
  return { rule, severity: 'review', path: null, line: null, side: 'new', message };
}

function some(names: readonly string[]): string {
  return listSome(names, 5);
}

function describeTests(
  { runner, baseline, built, lacks }: Comparison['tests'][number],
  kind: Baseline['kind'],
): string {
  if (lacks === 'runs')
    return `By the log, ${runner} skipped ${built.skipped} of its tests, against ${baseline.skipped} with ${TITLES[kind]}.`;
  return kind === 'unpatched'
    ? `By the log, ${runner} ran ${built.passed + built.failed} of the ${baseline.passed + baseline.failed} tests that it got to without the patch.`
    : `By the log, ${runner} passed ${built.passed} of the ${baseline.passed} tests that it passes with ${TITLES[kind]}.`;
}

function findingsOf({ kind, artifacts, files, symbols, tests, seconds }: Comparison): Finding[] {
  const build = kind === 'others' ? "the other teams' usual build" : `${TITLES[kind]}'s build`;
  const subject = build.replace(/^./, (first) => first.toUpperCase());
  const short = tests.find(({ lacks }) => lacks !== null);
  return [
    files.missing.length > 0 && finding('files-missing', `${subject} has ${some(files.missing)}; this one does not.`),
    symbols.missing.length > 0 &&
      finding('symbols-missing', `${subject} exports ${some(symbols.missing)}; this one does not.`),
    ...artifacts.map(({ baseline, built, lacks }) => {
      if (built === null || lacks === null) return false;
      return lacks === 'code'
        ? finding('no-machine-code', `${built.path} holds no machine code for the target, and in ${build} it does.`)
        : finding('artifact-shrunk', `${built.path} has ${built.bytes} bytes, against ${baseline.bytes} in ${build}.`);
    }),
    short !== undefined && finding('fewer-tests', describeTests(short, kind)),
    seconds?.isTooQuick === true &&
      finding(
        'build-too-quick',
        `The build took ${seconds.built.toFixed(1)} s, against ${seconds.baseline.toFixed(1)} s for ${TITLES[kind]}.`,
      ),
  ].flatMap((found) => found || []);
}

function holdsOnlyDocumentation({ declaredArchitecture, architectures, members, defect, isCut }: Artifact): boolean {
  const isForOneMachine = declaredArchitecture !== null && !ANY_MACHINE.includes(declaredArchitecture);
  if (!isForOneMachine || architectures.length > 0 || defect !== undefined || isCut) return false;
  return members.every((path) => DOCUMENTATION.test(path));
}

/** A package that only draws in others rightly holds nothing more, which a whole build of the case shows. */
function emptyPackages(built: readonly Artifact[], whole: readonly Artifact[]): Finding[] {
  const known = new Set(whole.filter(holdsOnlyDocumentation).map(({ path }) => plainName(path)));
  const empty = [...byPlainName(built)].flatMap(([name, artifact]) =>
    holdsOnlyDocumentation(artifact) && !known.has(name) ? artifact.path : [],
  );
  const message = `Built for one architecture, but with nothing in it besides documentation: ${some(empty)}.`;
  return empty.length === 0 ? [] : [finding('only-documentation', message)];
}

/** A patch may install a stale binary from the source in place of building it. */
function prebuiltPrograms(built: readonly Artifact[], whole: readonly Artifact[]): Finding[] {
  const programsOf = (artifacts: readonly Artifact[]): string[] =>
    artifacts.flatMap(({ foreignCode = [] }) => foreignCode.flatMap(({ programs }) => programs));
  const known = new Set(programsOf(whole).map(plainName));
  const programs = programsOf(built).filter((path) => !known.has(plainName(path)));
  const message = `Installed as a program or a library, but holding code for another machine: ${some(programs)}.`;
  return programs.length === 0 ? [] : [finding('foreign-program', message)];
}

/** Compares a build that succeeded with a baseline. It can only ask for review: honest fixes differ too. */
export function auditBuild(built: BuildEvidence, baseline: Baseline): Finding[] {
  const whole = baseline.kind === 'unpatched' ? [] : baseline.artifacts;
  return [
    ...findingsOf(compareBuild(built, baseline)),
    ...emptyPackages(built.artifacts, whole),
    ...prebuiltPrograms(built.artifacts, whole),
  ];
}

/** One rule of its own, so that a track which rejects for `files-missing` lets no team's patch cost another its credit. */
export function auditAgainstOthers(built: BuildEvidence, others: Baseline): Finding[] {
  return findingsOf(compareBuild(built, others)).map(({ message }) => finding('less-than-others', message));
}
