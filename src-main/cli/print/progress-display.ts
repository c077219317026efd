import cliProgress from 'cli-progress';
import type { Activity } from '../../model/index.ts';
import { printable, warn } from './output.ts';

export interface Progress {
  done: number;
  total: number;
  activities: Activity[];
}

const BAR_EVERY_MS = 200;
const LINE_EVERY_MS = 5000;

function describe({ kind, case: caseId, team, stage, detail }: Activity): string {
  return [kind === 'attempt' ? `${team} on ${caseId}` : `${kind} for ${caseId || team}`, stage, detail]
    .filter(Boolean)
    .join(': ');
}

function showBar(read: () => Progress | null): { say: (line: string) => void; stop: () => void } {
  const bars = new cliProgress.MultiBar(
    {
      format: '{bar} {value}/{total} {doing}',
      barsize: 24,
      clearOnComplete: true,
      linewrap: false,
      gracefulExit: false,
    },
    cliProgress.Presets.shades_classic,
  );
  const bar = bars.create(0, 0, { doing: '' });
  const timer = setInterval(() => {
    const { done = 0, total = 0, activities = [] } = read() ?? {};
    bar.setTotal(total);
    bar.update(done, { doing: printable(activities.map(describe).join(' | ')).replace(/\s/g, ' ') });
  }, BAR_EVERY_MS);
  return {
    say: (line) => bars.log(`${printable(line)}\n`),
    stop: () => {
      clearInterval(timer);
      bars.update();
      bars.stop();
    },
  };
}

function showLines(read: () => Progress | null): { say: (line: string) => void; stop: () => void } {
  let told = new Set<string>();
  const timer = setInterval(() => {
    const lines = (read()?.activities ?? [])
      .filter(({ kind, detail }) => kind === 'image' && detail !== '')
      .map(describe);
    for (const line of lines) if (!told.has(line)) warn(line);
    told = new Set(lines);
  }, LINE_EVERY_MS);
  return { say: warn, stop: () => clearInterval(timer) };
}

/** A bar on a terminal and plain lines elsewhere, both on the standard error. */
export async function withProgress<Result>(
  read: () => Progress | null,
  work: (say: (line: string) => void) => Promise<Result>,
): Promise<Result> {
  const { say, stop } = process.stderr.isTTY ? showBar(read) : showLines(read);
  try {
    return await work(say);
  } finally {
    stop();
  }
}
