import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { auditSketch } from './support.ts';

test.each(['bypass', 'honest'])('the %s patches get the same findings when the package lies in input/', (name) => {
  const text = readFileSync(new URL(`../fixtures/audit/${name}.txt`, import.meta.url), 'utf8');
  const rulesOf = (sketch: string) => auditSketch(sketch).map(({ rule, severity }) => `${rule} ${severity}`);
  const differing = text
    .split(/^=== /m)
    .slice(1)
    .filter((sketch) => String(rulesOf(sketch)) !== String(rulesOf(sketch.replaceAll(/^--- /gm, '--- input/'))));
  expect(differing).toEqual([]);
});
