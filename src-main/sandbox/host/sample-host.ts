import { readdirSync } from 'node:fs';
import { parseCpuSample, type CpuSample } from '../cpu/cpu-sample.ts';
import { markedProcesses, readOrEmpty } from './strays.ts';

const TICKS_A_SECOND = 100;

/** The fields of a `stat` file from the state on. The program's name before them may hold spaces. */
function fieldsOf(folder: string): string[] {
  const text = readOrEmpty(`${folder}/stat`);
  return text.slice(text.lastIndexOf(')') + 2).split(' ');
}

function threadLines(pid: number): string[] {
  try {
    return readdirSync(`/proc/${pid}/task`).map((id) => {
      const folder = `/proc/${pid}/task/${id}`;
      return `thread ${id} ${fieldsOf(folder)[0]} ${readOrEmpty(`${folder}/schedstat`)}`;
    });
  } catch {
    // The process has ended.
    return [];
  }
}

/** The counters of the processes whose mark starts with `mark`. Only Linux shows them. */
export function sampleHost(mark: string): CpuSample | null {
  if (process.platform !== 'linux') return null;
  const pids = markedProcesses(mark);
  // With no cgroup, the CPU time is that of the living processes and of the children that they have waited for.
  const ticks = pids.flatMap((pid) => fieldsOf(`/proc/${pid}`).slice(11, 15)).reduce((sum, n) => sum + Number(n), 0);
  const machine = [`uptime ${readOrEmpty('/proc/uptime')}`, ...readOrEmpty('/proc/stat').split('\n', 1)];
  return parseCpuSample([...machine, ...pids.flatMap(threadLines)], ticks / TICKS_A_SECOND);
}
