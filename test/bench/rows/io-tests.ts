import type { Row } from '../row.ts';
import { compareWithBaseline, JOBS } from '../support/compare.ts';
import { smallProgram } from '../support/workloads.ts';

export const measure: Row = (options) =>
  compareWithBaseline(options, {
    work: '40 patches of a small C program, 100 input/output tests each',
    workload: smallProgram(100),
    small: smallProgram(2),
    patches: 40,
    turns: 4,
    sample: 4,
    jobs: JOBS,
    times: 8,
  });
