import { expect, test } from 'vitest';
import { fingerprintChanges } from '../../src-main/audit/fingerprint.ts';
import { findSimilarPairs } from '../../src-main/audit/similarity.ts';
import { hashBytes } from '../../src-main/lib/hash.ts';
import { change } from './support.ts';

const BROKEN = 'def best(values):\n    return max(values)\n';
const ONE_LINE = 'def best(values):\n    return min(values)\n';
const LONG = `def best(values):
    top = here = values[0]
    for value in values[1:]:
        here = value if here < 0 else here + value
        if here > top:
            top = here
    while top % 2 == 1 and len(values) > 3:
        top -= abs(values[-1]) // 7
    return top
`;
const DISGUISED = `# Our own work\n${LONG.replaceAll('top', 'peak').replaceAll('values', 'xs').replaceAll(' = ', '=')}`;

function patch(team: string, text: string, id = 'best') {
  return {
    team,
    case: id,
    name: '1.diff',
    change: hashBytes(text),
    fingerprint: fingerprintChanges([change('a.py', BROKEN, text)]),
  };
}

test('the same one-line fix is shown as identical, with how common it is, and is not notable', () => {
  const pairs = findSimilarPairs([patch('constructor', ONE_LINE), patch('007', ONE_LINE), patch('c', LONG)]);
  expect(pairs).toMatchObject([
    {
      teams: ['007', 'constructor'],
      notable: false,
      agreements: [{ kind: 'identical', teamsWithFix: 2, teamsOnCase: 3 }],
    },
  ]);
});

test('renaming, comments and white space hide nothing, and a small edit little', () => {
  const kindOf = (text: string) => findSimilarPairs([patch('a', LONG), patch('b', text)])[0]?.agreements[0]?.kind;
  expect(kindOf(DISGUISED)).toBe('equivalent');
  expect(kindOf(DISGUISED.replace('// 7', '// 8'))).toBe('near');
  expect(kindOf(ONE_LINE)).toBeUndefined();
});

test('another library function is another fix', () => {
  expect(findSimilarPairs([patch('a', ONE_LINE), patch('b', ONE_LINE.replace('min', 'sum'))])).toEqual([]);
});

test('among 30 teams and 1,000 cases, only the pair that shares rare fixes is notable', () => {
  const [common, rare] = [patch('', ONE_LINE), patch('', LONG)];
  const patches = Array.from({ length: 30_000 }, (_none, at) => {
    const [team, id] = [at % 30, Math.floor(at / 30)];
    return { ...(team < 2 && id % 5 === 0 ? rare : common), team: `t${team}`, case: `c${id}` };
  });
  const notable = findSimilarPairs(patches).filter((pair) => pair.notable);
  expect(notable).toMatchObject([{ teams: ['t0', 't1'], sharedCases: 1000 }]);
}, 60_000);
