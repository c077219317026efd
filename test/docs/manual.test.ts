import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { referenceFiles } from '../../scripts/reference.ts';
import { makeProgram } from '../../src-main/cli/program.ts';

const root = join(import.meta.dirname, '../..');

test.each([...referenceFiles(makeProgram())])('%s is what `npm run reference` writes', async (path, content) => {
  await expect(content).toMatchFileSnapshot(join(root, path));
});

test('every link in the manual leads to a file', () => {
  const pages = ['README.md', 'CONTRIBUTING.md', ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`)];
  const broken = pages
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) =>
      [...readFileSync(join(root, page), 'utf8').matchAll(/\]\((?!https?:|#)([^)#\s]+)/g)]
        .filter(([, target]) => !existsSync(join(root, dirname(page), target)))
        .map(([, target]) => `${page}: ${target}`),
    );
  expect(broken).toEqual([]);
});
