import { join } from 'node:path';
import { measureAgainstGit, measureAgainstSmall } from '../full-size/commands.ts';
import { FULL_SIZE } from '../full-size/files.ts';
import { measureStalls } from '../full-size/stalls.ts';
import { writeFullSize } from '../full-size/write.ts';
import type { Row } from '../row.ts';

// At full size this writes 800,000 files, most of them hard links. It uses the host runner and needs git.
export const measure: Row = async ({ folder }) => {
  const size = { ...FULL_SIZE, cases: Number(process.env.PATCHCOURT_BENCH_CASES ?? FULL_SIZE.cases) };
  const [small, large] = [join(folder, 'small'), join(folder, 'large')];
  await writeFullSize(small, { ...size, cases: 12, versions: 1 });
  const snapshot = await writeFullSize(large, size);
  const cases = `${size.cases.toLocaleString('en')} cases of ${size.files} files`;
  const work = `${cases} and ${size.teams} teams with ${size.versions} versions, against 12 cases and one version`;
  // In this order, since the last two add entries.
  const againstGit = await measureAgainstGit(large, snapshot);
  const stalls = await measureStalls(large);
  return [...(await measureAgainstSmall([small, large], work)), ...againstGit, stalls];
};
