import type { Row } from '../row.ts';
import { compareWithBaseline } from '../support/compare.ts';
import { FOREIGN_ARCH } from '../support/engine.ts';
import { manyFiles } from '../support/workloads.ts';

export const measure: Row = (options) => {
  return compareWithBaseline(options, {
    work: `${FOREIGN_ARCH} under QEMU, 30 source files, 10 patches of one file each, \`--jobs 1\``,
    workload: manyFiles(30, FOREIGN_ARCH),
    small: manyFiles(2, FOREIGN_ARCH),
    patches: 10,
    turns: 2,
    sample: 2,
    jobs: 1,
    times: 12,
  });
};
