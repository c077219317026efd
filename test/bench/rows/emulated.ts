import type { Row } from '../row.ts';
import { compareWithBaseline } from '../support/compare.ts';
import { manyFiles } from '../support/workloads.ts';

export const measure: Row = (options) => {
  const arch = process.arch === 'arm64' ? 'x86_64' : 'aarch64';
  return compareWithBaseline(options, {
    work: `${arch} under QEMU, 30 source files, 10 patches of one file each, \`--jobs 1\``,
    workload: manyFiles(30, arch),
    small: manyFiles(2),
    patches: 10,
    turns: 2,
    sample: 2,
    jobs: 1,
    times: 4,
  });
};
