import type { Row } from '../row.ts';
import { engine } from '../support/engine.ts';
import { compareWithSbuild } from '../debian/compare.ts';

export const measure: Row = (options) => compareWithSbuild(options, { arch: engine.arch, how: 'natively', times: 1 });
