import { expect, test } from 'vitest';
import { partsOf } from '../../../../src-main/model/index.ts';
import { suggestTests } from '../../../../src-main/workflows/rebuttal/suggest/suggest.ts';
import { caseFiles, competitionOf, diffOf, DOUBLE, teamFiles } from '../../../support/competitions/competitions.ts';
import { describeDocker } from '../../../support/engines/engines.ts';
import { isTooLong } from '../../../support/engines/rig.ts';
import { C, PYTHON } from '../../../support/engines/images.ts';
import { HOST, TEAMS } from '../support.ts';

/** Judges the competition and searches it. Gives the text of each suggestion, and the teams that they kill. */
async function search(files: Parameters<typeof competitionOf>[0], runner: 'docker' | 'host', rounds: number) {
  const competition = competitionOf(files);
  await competition.runs.start({ runner });
  const { tests, faults, notes } = await suggestTests(competition, { runner, seed: 1, seconds: 3600, rounds });
  expect(faults).toEqual([]);
  return {
    killed: [...new Set(tests.flatMap(({ kills }) => kills.map(({ team }) => team)))].sort(),
    texts: tests.map(({ content }) => competition.blobs.read(partsOf(content).main).toString()),
    notes: notes.map(({ message }) => message),
  };
}

/** A case of one file, in which the reference and each team replace the word BODY. */
function oneFileCase(settings: object, path: string, source: string, tests: object, bodies: Record<string, string>) {
  const withBody = (body: string) => source.replace('BODY', body);
  const { broken, reference, ...teams } = bodies;
  const patch = (body: string) => diffOf(path, withBody(broken), withBody(body));
  const files = { [`source/${path}`]: withBody(broken), 'reference.diff': patch(reference), ...tests };
  return {
    ...caseFiles('one', { track: 'repair', ...settings }, files),
    ...teamFiles('one', Object.fromEntries(Object.entries(teams).map(([team, body]) => [team, patch(body)]))),
  };
}

test('with no validator the search stays within the tests’ range, and says when it has tried all of it', async () => {
  const { killed, notes } = await search({ ...DOUBLE.files(), ...TEAMS }, HOST.runner, 2);
  expect([killed, notes]).toEqual([[], [expect.stringContaining('ended early')]]);
});

describeDocker('suggested tests', () => {
  test('rest on no overflow, stray read or unset variable of the reference', async () => {
    const source =
      '#include <stdio.h>\nint main(void) {\n  int n, r;\n  scanf("%d", &n);\n  BODY\n  printf("%d\\n", r);\n}\n';
    const tests = Object.fromEntries(
      Object.entries({ 'public/a': 1, 'private/b': 9 }).flatMap(([path, n]) => [
        [`tests/${path}.in`, `${n}\n`],
        [`tests/${path}.out`, `${n}\n`],
      ]),
    );
    const bodies = {
      broken: 'r = 0;',
      reference:
        'int two[2] = {0}; if (n != 2) r = n; if (n == 3) r = n * 1000000000; if (n == 4) r = two[n] == 12345 ? 40 : 41;',
      right: 'r = n;',
      wrong: 'r = n == 7 ? 0 : n;',
    };
    const settings = { packages: C, build: 'cc -o p p.c', run: './p' };
    expect(await search(oneFileCase(settings, 'p.c', source, tests, bodies), 'docker', 1)).toEqual({
      killed: ['wrong'],
      texts: ['7\n'],
      notes: [expect.stringContaining('ended early')],
    });
  }, 600_000);

  test('vary the calls of a Python suite', async () => {
    const testOf = (list: string, second: number) =>
      `from best import second\n\ndef test_it():\n    assert second(${list}) == ${second}\n`;
    const tests = {
      'tests/public/test_a.py': testOf('[3, 9]', 3),
      'tests/private/test_b.py': testOf('[20, 4, 15, 1]', 15),
    };
    const bodies = {
      broken: 'max(xs)',
      reference: 'sorted(set(xs))[-2]',
      right: 'max(x for x in xs if x < max(xs))',
      'forgets-ties': 'sorted(xs)[-2]',
    };
    const settings = { packages: PYTHON, suite: { preset: 'pytest' } };
    const { killed, texts } = await search(
      oneFileCase(settings, 'best.py', 'def second(xs):\n    return BODY\n', tests, bodies),
      'docker',
      1,
    );
    expect([killed, texts]).toEqual([
      ['forgets-ties'],
      [expect.stringMatching(/assertEqual\(second\(\[\d+, \d+, \d+\]\), \d+\)/)],
    ]);
  }, 600_000);

  test.skipIf(isTooLong('suggested tests in Java'))(
    'vary the calls of a JUnit suite',
    async () => {
      const source = 'package demo;\npublic class Pair {\n  public int[] of(int n) { return BODY; }\n}\n';
      const testOf = (name: string, n: number) =>
        `package demo;\npublic class ${name} { @org.junit.Test public void it() { org.junit.Assert.assertArrayEquals(new int[] {${n}, 1}, new Pair().of(${n})); } }\n`;
      const tests = { 'tests/public/A.java': testOf('A', -1), 'tests/private/B.java': testOf('B', 3) };
      const bodies = { broken: 'null', reference: 'new int[] {n, 1}', divides: 'new int[] {n, n / n}' };
      const files = oneFileCase({ suite: { preset: 'junit' } }, 'src/main/java/demo/Pair.java', source, tests, bodies);
      const { killed, texts } = await search(files, 'docker', 1);
      expect([killed, texts]).toEqual([['divides'], [expect.stringMatching(/"\[\[0, 1\]\]", .*new Pair\(\).of\(0\)/)]]);
    },
    600_000,
  );
});
