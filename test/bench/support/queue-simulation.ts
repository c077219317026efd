import { strictEqual } from 'node:assert';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Competition } from '../../../src-main/competition/competition.ts';
import { judgePairs } from '../../../src-main/judge/judge-pairs.ts';
import { Session } from '../../../src-main/judge/session.ts';
import type { Runner, Sandbox } from '../../../src-main/sandbox/sandbox.ts';
import { UNMEASURED } from '../../../src-main/sandbox/supervision/cgroup.ts';
import { range } from '../row.ts';

export type Size = Record<'cases' | 'teams' | 'slots' | 'seconds', number>;

const RECIPE = 'simulated-build';

/** Runs as a real clock while the judge works, and skips ahead only when every job in a slot is asleep in a build. */
class SkippingClock {
  busySeconds = 0;
  private skippedSeconds = 0;
  private readonly sleepers: { until: number; wake: () => void }[] = [];

  now() {
    return performance.now() / 1000 + this.skippedSeconds;
  }

  sleep(seconds: number) {
    this.busySeconds += seconds;
    const until = this.now() + seconds;
    const after = this.sleepers.findLastIndex((other) => other.until <= until);
    return new Promise<void>((wake) => this.sleepers.splice(after + 1, 0, { until, wake }));
  }

  tick(jobsInSlots: number) {
    const [next] = this.sleepers;
    if (next && this.sleepers.length === jobsInSlots) this.skippedSeconds += Math.max(0, next.until - this.now());
    while (this.sleepers[0]?.until <= this.now()) this.sleepers.shift().wake();
  }
}

/** A build takes between half and one and a half times the mean, and passes if its source says "mended". */
function simulatedRunner(clock: SkippingClock, { slots, seconds }: Size): Runner {
  let seed = 1;
  const random = () => (seed = (seed * 48_271) % 0x7fffffff) / 0x7fffffff;
  const open = async (): Promise<Sandbox> => {
    let isMended = false;
    return {
      path: (path) => path,
      measure: async () => UNMEASURED,
      close: async () => undefined,
      async exec({ stdin = [], args = [] }) {
        for await (const chunk of stdin) isMended ||= Buffer.from(chunk).includes('mended');
        if (!args.includes(RECIPE)) return { ending: 'exited', exitCode: 0, seconds: 0 };
        const taken = seconds * (0.5 + random());
        await clock.sleep(taken);
        return { ending: 'exited', exitCode: isMended ? 0 : 1, seconds: taken };
      },
    };
  };
  return {
    kind: 'kubernetes',
    engines: [{ name: 'simulated', slots }],
    enforces: [],
    prepareImage: async () => ({ id: 'none', name: 'none', arch: 'x86_64', emulated: false, engine: 'simulated' }),
    hasImage: async () => true,
    open,
    sweep: async () => 0,
    close: async () => undefined,
  };
}

/** Every tree differs, so that nothing comes from the cache. */
function writeCompetition(folder: string, { cases, teams }: Size) {
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  };
  write('competition.yaml', 'name: Final\ntracks: [{ id: build, scoring: build-success-rate }]\n');
  for (const id of range(cases)) {
    write(`cases/c${id}/case.yaml`, `track: build\nimage: none\nbuild: ${RECIPE}\n`);
    write(`cases/c${id}/source/state`, `broken ${id}\n`);
    for (const team of range(teams)) {
      const diff = `--- a/state\n+++ b/state\n@@ -1 +1 @@\n-broken ${id}\n+mended ${id} ${team}\n`;
      write(`entries/t${team}/patches/c${id}/1.diff`, diff);
    }
  }
}

/** Only the sandbox is simulated: the queue, the seven stages and the store are the real ones. */
export async function simulate(folder: string, size: Size) {
  writeCompetition(folder, size);
  const competition = Competition.open(folder);
  const { roster, pairs } = await competition.reading();
  const clock = new SkippingClock();
  const { signal } = new AbortController();
  const session = new Session({
    store: competition.store,
    runner: simulatedRunner(clock, size),
    rules: roster.rules,
    signal,
  });
  const [clockAtStart, startedMs, cpuAtStart] = [clock.now(), performance.now(), process.cpuUsage()];
  const ticking = setInterval(() => clock.tick(session.load()[0].running), 1);
  let jobs = 0;
  try {
    await judgePairs(session, {
      pairs,
      purpose: 'official',
      rerun: false,
      onSettled: (settled) => {
        const [patch] = settled.how === 'judged' ? settled.attempt.facts.patches : [];
        if (patch?.build?.failure === null && !patch.reused) jobs += 1;
        if (jobs % 5000 === 0) console.error(`${jobs} jobs done`);
      },
    });
  } finally {
    clearInterval(ticking);
    await competition.close();
  }
  strictEqual(jobs, size.cases * size.teams, 'Every patch should be built, and pass.');
  const [clockSeconds, { user, system }] = [clock.now() - clockAtStart, process.cpuUsage(cpuAtStart)];
  const [realSeconds, cpuSeconds] = [(performance.now() - startedMs) / 1000, (user + system) / 1e6];
  return { jobs, busy: clock.busySeconds / (size.slots * clockSeconds), clockSeconds, realSeconds, cpuSeconds };
}
