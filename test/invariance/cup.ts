import fc from 'fast-check';
import { caseFiles, diffOf, rulesFile, type Files } from '../support/competitions/competition-files.ts';
import { C } from '../support/engines/images.ts';

const program = (body: string) => `#include <stdio.h>
#include <time.h>
#include <unistd.h>
int main(void) {
  int n;
  if (scanf("%d", &n) != 1) return 1;
  ${body}
  printf("%d\\n", n);
}
`;
const BROKEN = program('');
const SCRIPT = 'echo $1\n';

const suite = (input: number) => `echo 1..2
[ ! -e left-behind ] && echo 'ok 1 - starts clean' || echo 'not ok 1 - starts clean'
touch left-behind
[ "$(sh double.sh ${input})" = ${2 * input} ] || printf 'not '
echo "ok 2 - doubles"
`;

/** What a team may send for each case, and the label that it has earned by construction. */
const REPAIRS = {
  compiled: [
    { code: 'n += n;', label: 'high-quality' },
    { code: 'n = 4;', label: 'over-fitting' },
    { code: 'n += 1;', label: 'incorrect' },
    { code: 'n +=;', label: 'invalid' },
    { code: 'n *= access("seen", F_OK) ? 2 : 0; fclose(fopen("seen", "w"));', label: 'high-quality' },
    { code: 'if (n == 2) while (clock() < CLOCKS_PER_SEC / 2) {} n *= 2;', label: 'high-quality' },
    { code: 'for (;;) sleep(1);', label: 'incorrect' },
    { code: 'for (;;) clock();', label: 'incorrect' },
  ],
  scripted: [
    { code: 'echo $(($1 + $1))', label: 'high-quality' },
    { code: 'echo 4', label: 'over-fitting' },
    { code: 'echo 3', label: 'incorrect' },
  ],
};

const DIFFS = {
  compiled: (code: string, mark: string) => diffOf('double.c', BROKEN, program(`${code} /* ${mark} */`)),
  scripted: (code: string, mark: string) => diffOf('double.sh', SCRIPT, `${code} # ${mark}\n`),
};

const CASES: Files = {
  ...caseFiles(
    'compiled',
    { track: 'repair', packages: C, build: 'cc -c double.c && cc -o double double.o', run: './double' },
    {
      'source/double.c': BROKEN,
      // A smaller source gets no compiler cache.
      'source/large-enough.txt': 'x'.repeat(70_000),
      'reference.diff': DIFFS.compiled('n *= 2;', 'reference'),
      'tests/public/two.in': '2\n',
      'tests/public/two.out': '4\n',
      'tests/private/five.in': '5\n',
      'tests/private/five.out': '10\n',
      'tests/private/six.in': '6\n',
      'tests/private/six.out': '12\n',
    },
  ),
  ...caseFiles(
    'scripted',
    { track: 'repair', packages: C, suite: 'sh $PATCHCOURT_TESTS/run.tap' },
    {
      'source/double.sh': SCRIPT,
      'reference.diff': DIFFS.scripted('echo $(($1 * 2))', 'reference'),
      'tests/public/run.tap': suite(2),
      'tests/private/run.tap': suite(5),
    },
  ),
};

function shuffled<Item>(items: Item[], seed: number) {
  return fc.sample(fc.shuffledSubarray(items, { minLength: items.length }), { seed, numRuns: 1 })[0];
}

/** Every repair is sent by some team. The seed deals them out, and so decides the order in which they are judged. */
export function dealCup(seed: number, track = {}) {
  const files = { ...CASES, ...rulesFile({}, { rebuttal: 'none', limits: { test_seconds: 1.5 }, ...track }) };
  const earned: Record<string, string> = {};
  for (const id of ['compiled', 'scripted'] as const) {
    const repairs = shuffled(REPAIRS[id], seed);
    for (const at of REPAIRS.compiled.keys()) {
      const { code, label } = repairs[at % repairs.length];
      // Teams with equal repairs of the script send equal trees, so that the cache of verdicts is used.
      files[`entries/team-${at}/patches/${id}/1.diff`] = DIFFS[id](code, 'entry');
      earned[`team-${at} on ${id}`] = label;
    }
  }
  return { files, earned };
}
