import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { diffOf, openCompetition, teamFiles, verdictsByTeam } from '../../support/competitions/competitions.ts';
import { describeDocker } from '../../support/engines/engines.ts';
import { PYTHON } from '../../support/engines/images.ts';
import { writeFiles } from '../../support/files/scratch.ts';
import { APR_COMP, debianPackage, rpmCase, RULES, under, WORD_FIX } from './look-alikes.ts';
import { importing } from './support.ts';

/** The image of the bundled competition's packages. It lacks only the name `build-essential`. */
const PACKAGING = ['gcc', 'libc6-dev', 'make', 'rpm', 'dpkg-dev'];
const patient = { timeout: 600_000 };

/** Judges teams on an imported case, in an image that other tests need too. */
async function judge(
  { folder, read }: ReturnType<typeof importing>,
  id: string,
  packages: string[],
  teams: Record<string, string>,
) {
  const settings = parse(read(`cases/${id}/case.yaml`).replace('--no-sign', '--no-sign --ignore-builtin-builddeps'));
  writeFiles(folder, { [`cases/${id}/case.yaml`]: stringify({ ...settings, packages }), ...teamFiles(id, teams) });
  const competition = openCompetition(folder);
  await competition.runs.start({ runner: 'docker', cases: [id] });
  return verdictsByTeam(competition, id);
}

describeDocker('imported cases', () => {
  test('a Debian package is repaired upstream or in its series, and no other way', patient, async () => {
    const setup = importing('debian', await debianPackage());
    await setup.run({ withoutPatch: 'word.patch', id: 'word' });
    const edit = (path: string, from: string | RegExp, to: string) => {
      const text = setup.read(`cases/word/source/${path}`);
      return diffOf(path, text, text.replace(from, to));
    };
    const inSeries = diffOf('debian/patches/mine', null, WORD_FIX) + edit('debian/patches/series', /^/, 'mine\n');
    expect(
      await judge(setup, 'word', PACKAGING, {
        series: inSeries,
        'series-and-upstream': inSeries + WORD_FIX,
        'drops-a-patch': WORD_FIX + edit('debian/patches/series', /mood.*\n/, ''),
        'needs-more': WORD_FIX + edit('debian/control', 'Maintainer', 'Build-Depends: not-to-be-had\nMaintainer'),
        upstream: WORD_FIX,
      }),
    ).toEqual({
      series: 'success',
      'series-and-upstream': 'success',
      'drops-a-patch': 'build-failure build-failed',
      'needs-more': 'build-failure build-failed',
      upstream: 'success',
    });
  });

  test("Build-Bench's diffs repair an imported package with or without input/", patient, async () => {
    const files = await debianPackage({
      'patches/series': 'mood.patch\n',
      rules: RULES.replace('grep right word', 'grep -h right word debian/word'),
    });
    const manifest = JSON.stringify({ case_id: 'word', build: { architecture: process.arch } });
    const setup = importing('build-bench', { 'manifest.json': manifest, ...under('source/input', files) });
    await setup.run();
    const adds = (front: string) => diffOf(`${front}debian/word`, null, 'right\n');
    expect(
      await judge(setup, 'word', PACKAGING, {
        with: adds('input/'),
        without: adds(''),
        outside: adds('input/') + diffOf('word_1-1_amd64.deb', null, 'planted\n'),
      }),
    ).toEqual({ with: 'success', without: 'success', outside: 'invalid-output forbidden-path' });
  });

  test('a change inside an unpacked tarball reaches rpmbuild', patient, async () => {
    const setup = importing('build-bench', await rpmCase());
    await setup.run();
    const teams = { fixes: diffOf('input/word-1.tar.gz.unpacked/word-1/word', 'wrong\n', 'right\n') };
    expect(await judge(setup, 'word-rpm', PACKAGING, teams)).toEqual({ fixes: 'success' });
  });

  test("a Python task's private tests catch a tool that over-fits", patient, async () => {
    const setup = importing('apr-comp', APR_COMP);
    await setup.run();
    const teams = { developer: APR_COMP['maths/7/dev-patch/solution.patch'] };
    expect(await judge(setup, 'maths-7', PYTHON, teams)).toEqual({
      developer: 'high-quality',
      guess: 'over-fitting test-failed',
    });
  });
});
