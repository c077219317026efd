import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../support/files/scratch.ts';
import { answersOf, succeed } from './replay/answers.ts';

const FIXTURES = join(import.meta.dirname, '../fixtures/released');

describe.each(readdirSync(FIXTURES))('what version %s stored', (version) => {
  const fixture = (name: string) => join(FIXTURES, version, name);

  test('opens whole, and gives every answer that it gave then', async () => {
    const scratch = scratchFolder();
    const folder = join(scratch, 'cup');
    await succeed('restore', fixture('backup.tar.gz'), folder);
    // A later version may add fields.
    expect(await answersOf(folder)).toMatchObject(JSON.parse(readFileSync(fixture('answers.json'), 'utf8')));
    // A backup reads every log and patch, and names those that it cannot.
    const { stderr } = await succeed('backup', folder, '--out', join(scratch, 'again.tar.gz'));
    expect(stderr).toBe('');
  });

  test('has a bundle that still verifies', async () => {
    expect((await succeed('verify', fixture('bundle.zip'), '--json')).json()).toMatchObject({ ok: true });
  });
});
