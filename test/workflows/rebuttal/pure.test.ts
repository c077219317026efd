import fc from 'fast-check';
import { expect, test } from 'vitest';
import { namesOfTeams } from '../../../src-main/model/results/team-names.ts';
import { findSourceReading } from '../../../src-main/workflows/rebuttal/flags.ts';
import { patchMask } from '../../../src-main/workflows/rebuttal/packet/mask-patch.ts';
import { smallestSet } from '../../../src-main/workflows/rebuttal/smallest-set.ts';

test('the smallest set keeps every kill, and no smaller set does', () => {
  const killed = (tests: { kills: number[] }[]) => new Set(tests.flatMap(({ kills }) => kills)).size;
  const matrices = fc.array(fc.record({ kills: fc.uniqueArray(fc.nat(9), { maxLength: 5 }) }), {
    maxLength: 8,
    size: 'max',
  });
  fc.assert(
    fc.property(matrices, (tests) => {
      const subsets = Array.from({ length: 2 ** tests.length }, (_, bits) => tests.filter((_, at) => (bits >> at) & 1));
      const fewest = Math.min(
        ...subsets.filter((subset) => killed(subset) === killed(tests)).map(({ length }) => length),
      );
      const chosen = smallestSet(tests, ({ kills }) => kills);
      expect([killed(chosen), chosen.length]).toEqual([killed(tests), fewest]);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test.each([
  ["grep -q 'x' src/prog.c", true],
  ['[ "$(sha256sum <prog.py)" = abc ]', true],
  ['cat *.c | wc -l', true],
  ["assert 'x' in open('prog.py').read()", true],
  ["const text = readFileSync(new URL('../../prog.py', import.meta.url));", true],
  ['assert "max" in inspect.getsource(prog)', true],
  ['needle="best = max(best, total)"', true],
  ['python3 prog.py <data/one | grep -q 4', false],
  ['echo 4 | python3 prog.py >out && cmp out expected', false],
  ['# cat prog.c to see why', false],
  ["import { head } from '../../prog.py';", false],
])('whether %s reads the source', (line, reads) => {
  expect(findSourceReading(line, ['src/prog.c', 'prog.py'], ['  best = max(best, total)', '}']) !== null).toBe(reads);
});

const mask = patchMask(
  namesOfTeams([
    { id: 'ada', name: 'Otter Labs', members: ['Zoë Müller <zmu@example.org>', 'Bo Long'] },
    { id: 'a', name: 'Null Pointer', members: ['(c++'] },
  ]),
);

test.each([
  ['+f(); /* by Zoë Müller of ADA */ radar();\n+# Ada', '+f(); /* by [team] of [team] */ radar();\n+# [team]', []],
  ['+// OtterLabsBot, muller, zmu', '+// [team]Bot, [team], [team]', []],
  [
    '+int otterLabsTwice(int n);\n+class OtterLabsBot {}\n+a = otterLabsTwice(2);',
    '+int teamTwice1(int n);\n+class TeamBot1 {}\n+a = teamTwice1(2);',
    [],
  ],
  ['+zmu_sum=1\n+ada_sum=2\n+echo "$zmu_sum"', '+team_sum2=1\n+team_sum3=2\n+echo "$team_sum2"', []],
  // Renaming any of these would change what the patch does.
  ['+throw new NullPointerException();', null, ['NullPointer']],
  ['+long long n = 0;\n+const Long m = 1;', null, ['long', 'Long']],
  ['+int ada_given = 1;', null, ['ada']],
  ['+int ada = lib.ada();\n+puts("Otter Labs");', null, ['ada', 'Otter Labs']],
  ['+++ b/ada_fix.h\n // ada\n+int sum;', null, ['ada']],
])('a packet masks names wherever the patch still does the same: %j', (diff, masked, left) => {
  const result = mask(Buffer.from(diff), (word) => 'ada_given team_sum1'.includes(word));
  expect([result.diff.toString(), result.left]).toEqual([masked ?? diff, left]);
});

test('a masked patch keeps its encoding', () => {
  const latin1 = (text: string) => Buffer.from(text, 'latin1');
  expect(mask(latin1('+// Müller, été'), () => false).diff).toEqual(latin1('+// [team], été'));
});
