import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { verdictOf } from '../../src-main/audit/audit.ts';
import { RULES } from '../../src-main/audit/catalogue.ts';
import { auditSketch, readLabelled } from './support.ts';

const manual = () => readFileSync(new URL('../../docs/explanations/audit.md', import.meta.url), 'utf8');

test('every bypass is flagged by the rule that it is labelled with', () => {
  const bypasses = readLabelled('bypass');
  const missed = bypasses.filter(({ label, findings }) => !findings.some(({ rule }) => rule === label));
  expect(missed.map(({ title }) => title)).toEqual([]);
  expect(manual()).toContain(`${bypasses.length} of ${bypasses.length}`);
});

test('no honest fix is rejected, and only the doubtful ones go to review', () => {
  const honest = readLabelled('honest');
  const flagged = honest.filter(({ findings }) => findings.length > 0);
  expect(flagged.map(({ title, findings }) => [title, verdictOf(findings)])).toEqual([
    ['a test that assumed x86 expects the portable value', 'review'],
    ['a library that the target lacks is left out', 'review'],
  ]);
  expect(manual()).toContain(`${flagged.length} of ${honest.length}`);
});

test.each(Object.entries(RULES))('the manual has %s, and its example fires', (id, { evidence, example, severity }) => {
  const page = readFileSync(new URL('../../docs/codes.md', import.meta.url), 'utf8');
  const row = page.split('\n').find((line) => line.startsWith(`| \`${id}\` | \`${severity}\` |`));
  for (const line of example.split('\n')) expect(row).toContain(line.replaceAll('|', '\\|'));
  if (evidence === 'running') return;
  const context = { teams: ['night-owls'], publicTests: [{ name: 'odd', input: '7 3 9\n', expected: '7\n' }] };
  expect(auditSketch(`--- ${example}\n`, context)).toContainEqual(expect.objectContaining({ rule: id, severity }));
});
