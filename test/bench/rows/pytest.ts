import type { Row } from '../row.ts';
import { compareWithBaseline, JOBS } from '../support/compare.ts';
import { pythonModule } from '../support/workloads.ts';

export const measure: Row = (options) =>
  compareWithBaseline(options, {
    work: '40 patches, 100 pytest files each',
    workload: pythonModule(100),
    small: pythonModule(2),
    patches: 40,
    sample: 2,
    jobs: JOBS,
    times: 15,
  });
