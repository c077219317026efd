import { expect, test } from 'vitest';
import { spellOutPolicy } from '../../src-main/agent/input/patch-policy.ts';
import { memorySource } from '../formats/patch/memory-source.ts';

const { tree } = memorySource({ 'src/main.c': '', Makefile: '' });

test.each([
  [[], ['**']],
  [['input/**'], ['input/**']],
  [
    ['./src', 'new/', 'Makefile'],
    ['src/**', 'new/**', 'Makefile'],
  ],
  [['!src'], ['**', '!src/**']],
])('an agent is told that %j allows %j', (allowed, told) => {
  expect(spellOutPolicy({ allowed, forbidden: ['src'] }, tree)).toEqual({
    allowed_paths: told,
    forbidden_paths: ['src/**'],
  });
});
