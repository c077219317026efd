import { compareWithSbuild } from '../debian/compare.ts';
import type { Row } from '../row.ts';
import { FOREIGN_ARCH } from '../support/engine.ts';

export const measure: Row = (options) =>
  compareWithSbuild(options, { arch: FOREIGN_ARCH, how: `for ${FOREIGN_ARCH} under QEMU`, times: 3 });
