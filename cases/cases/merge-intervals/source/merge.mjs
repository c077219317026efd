// Reads a count and that many "start end" pairs, and prints their union as intervals in order.
import { readFileSync } from 'node:fs';

function merge(intervals) {
  const merged = [];
  for (const [start, end] of [...intervals].sort()) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}

const [count, ...bounds] = readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
const intervals = Array.from({ length: count }, (_, index) => bounds.slice(2 * index, 2 * index + 2));
for (const [start, end] of merge(intervals)) console.log(`${start} ${end}`);
