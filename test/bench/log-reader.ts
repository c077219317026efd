// Measures the log reader on a generated log of 2 GB, plain and gzipped: npm run ts -- test/bench/log-reader.ts
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { findFirstError } from '../../src-main/formats/log/first-error.ts';
import { openSuppliedLog } from '../../src-main/formats/log/log-bytes.ts';
import { LogFile } from '../../src-main/formats/log/log-file.ts';
import { searchLog } from '../../src-main/formats/log/search.ts';

const OPENINGS = 31;
const LAST_LINE = 'src/last.c:9:1: error: unknown type name\n';
const folder = mkdtempSync(join(tmpdir(), 'patchcourt-bench-'));

function generate(name: string, pieces: number, linesInPiece: number, pack: (text: string) => Buffer) {
  const line = (n: number) => `gcc -O2 -Wall -Werror=format-security -Iinclude -c src/unit${n}.c -o obj/unit${n}.o\n`;
  const piece = pack(Array.from({ length: linesInPiece }, (_, n) => line(n)).join(''));
  const path = join(folder, name);
  writeFileSync(path, '');
  for (let count = 0; count < pieces; count++) appendFileSync(path, piece);
  appendFileSync(path, pack(LAST_LINE));
  return path;
}

async function milliseconds(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return Number((performance.now() - start).toFixed(2));
}

async function measure(path: string) {
  const openings: number[] = [];
  for (let count = 0; count < OPENINGS; count++) {
    const start = performance.now();
    const log = new LogFile(await openSuppliedLog(path, folder));
    await log.rows(0, 200);
    openings.push(performance.now() - start);
    await log.close();
  }
  const firstScreenMs = Number(openings.sort((a, b) => a - b)[OPENINGS >> 1]?.toFixed(2));
  const log = new LogFile(await openSuppliedLog(path, folder));
  const indexMs = await milliseconds(() => log.indexToEnd());
  const middleMs = await milliseconds(() => log.rows(log.extent().rows >> 1, 200));
  const errorMs = await milliseconds(() => findFirstError(log));
  const searchMs = await milliseconds(async () => {
    for (let from: number | null = 0; from !== null;) from = (await searchLog(log, 'unknown type', from)).next;
  });
  await log.close();
  rmSync(path);
  const peakMb = Math.round(process.resourceUsage().maxRSS / 1024);
  return { bytes: log.extent().bytes, firstScreenMs, middleMs, indexMs, errorMs, searchMs, peakMb };
}

try {
  console.table({
    small: await measure(generate('small', 1, 245, Buffer.from)),
    'small, gzipped': await measure(generate('small.gz', 1, 245, gzipSync)),
    large: await measure(generate('large', 2500, 10_000, Buffer.from)),
    'large, gzipped': await measure(generate('large.gz', 2500, 10_000, gzipSync)),
  });
} finally {
  rmSync(folder, { recursive: true });
}
