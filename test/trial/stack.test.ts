import { expect, test } from 'vitest';
import { describeDocker } from '../support/engines/engines.ts';
import { C } from '../support/engines/images.ts';
import { onBuiltTree } from './built-tree.ts';

// Uses as many MiB of stack as its input says.
const PROGRAM = `#include <stdio.h>
static int descend(int n) { volatile char pad[1 << 16]; pad[0] = 1; return n ? descend(n - 1) + pad[0] : 0; }
int main(void) { int mib; scanf("%d", &mib); descend(16 * mib); }`;
const SEGMENTATION_FAULT = 139;

describeDocker('the stack', () => {
  test.for([
    { arch: 'x86_64', limits: {}, fits: 200, overflows: 300 },
    { arch: 'x86_64', limits: { stack_mb: 4 }, fits: 3, overflows: 5 },
    { arch: 'aarch64', limits: { stack_mb: 32 }, fits: 30, overflows: 34 },
  ])('on $arch with $limits holds $fits MiB', async ({ arch, limits, fits, overflows }) => {
    const settings = { packages: C, arch, limits, build: 'cc -w -o main main.c', run: './main' };
    const use = async ({ feed }) =>
      expect((await feed([`${fits}`, `${overflows}`])).map(({ ending }) => ending)).toEqual([0, SEGMENTATION_FAULT]);
    await onBuiltTree('docker', settings, use, PROGRAM);
  });
});
