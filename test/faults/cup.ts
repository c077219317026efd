import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { expect, onTestFinished } from 'vitest';
import { Competition } from '../../src-main/competition/competition.ts';
import { hashBytes } from '../../src-main/lib/hash.ts';
import { OWNER_LABEL } from '../../src-main/sandbox/ownership.ts';
import { startPatchcourt } from '../support/cli.ts';
import { diffOf, DOUBLE, resultsOf, rulesFile, teamFiles } from '../support/competitions/competitions.ts';
import { dockerEnv } from '../support/engines/rig.ts';
import { scratchFolder, writeFiles } from '../support/files/scratch.ts';

export const BUILD = 'echo checking\nsh -n double.sh\n';

/** A right patch whose build first does this. */
export function building(line: string) {
  return DOUBLE.fix('echo $((n + n))') + diffOf('build.sh', BUILD, `${line}\n${BUILD}`);
}

// One team's build waits until the test lets it go, so a fault lands in mid-build however slow the machine is.
const GATE = ': >/tmp/waiting; echo WAITING; until [ -e /tmp/go ]; do sleep 0.1; done';

const result = (label: string, reason: string | null, ...passed: (number | undefined)[]) => ({
  outcome: 'judged',
  patches: [{ label, reason, passed }],
});

/** What an undisturbed run gives, with the public and private tests passed. */
export const UNDISTURBED = {
  gated: result('high-quality', null, 1, 1),
  square: result('over-fitting', 'wrong-output', 1, 0),
  triple: result('incorrect', 'wrong-output', 0, undefined),
  twin: result('incorrect', 'wrong-output', 0, undefined),
};

type Run = ReturnType<typeof startPatchcourt>;
type AtGate = (run: Run, container: string) => unknown;

const namesIn = (folder: string) => (existsSync(folder) ? readdirSync(folder) : []);

/** A small competition that the built command judges in Docker. */
export class Cup {
  readonly folder: string;
  private readonly host: string;
  private readonly decided: string[] = [];

  constructor(folder: string, host = dockerEnv.DOCKER_HOST) {
    this.folder = folder;
    this.host = host;
  }

  static create(image: string, { folder = scratchFolder(), host = dockerEnv.DOCKER_HOST, limits = {} } = {}) {
    writeFiles(folder, {
      ...rulesFile(),
      ...DOUBLE.files('double', { image, build: 'sh build.sh', limits: { test_seconds: 60, ...limits } }),
      'cases/double/source/build.sh': BUILD,
      ...teamFiles('double', {
        gated: building(GATE),
        square: DOUBLE.fix('echo $((n * n))'),
        triple: DOUBLE.fix('echo $((n * 3))'),
        twin: DOUBLE.fix('echo $((n * 3))'),
      }),
    });
    return new Cup(folder, host);
  }

  async docker(...args: string[]) {
    const { stdout } = await promisify(execFile)('docker', ['-H', this.host, ...args]);
    return stdout.split('\n').filter(Boolean);
  }

  /** Lists this competition's containers or volumes. */
  ours(...command: string[]) {
    const owner = hashBytes(realpathSync(this.folder)).slice(0, 16);
    return this.docker(...command, '--quiet', '--filter', `label=${OWNER_LABEL}=${owner}`);
  }

  start(...args: string[]) {
    const run = startPatchcourt(args, { DOCKER_HOST: this.host });
    onTestFinished(() => void run.child.kill('SIGKILL'));
    return run;
  }

  /** `atGate` is called once, when the gated team is in mid-build. */
  judge(atGate?: AtGate, ...flags: string[]) {
    return this.attend(this.start('run', this.folder, '--jobs', '2', ...flags), atGate);
  }

  /** Lets every gated build of a run go on, and waits for the run's end. */
  async attend(run: Run, atGate?: AtGate) {
    while (run.child.exitCode === null && run.child.signalCode === null) {
      const container = this.isWaiting(run) ? await this.findWaiting() : undefined;
      if (container !== undefined) {
        await atGate?.(run, container);
        atGate = undefined;
        await this.letGo(container);
      }
      await sleep(100);
    }
    if (atGate !== undefined) throw new Error(`The run never reached the gate: ${run.output.stderr}`);
    return run.ended;
  }

  /** The container may be gone by now. */
  letGo(container: string) {
    return this.docker('exec', container, 'touch', '/tmp/go').catch(() => undefined);
  }

  async open<Result>(use: (competition: Competition) => Result | Promise<Result>) {
    const competition = Competition.open(this.folder);
    try {
      return await use(competition);
    } finally {
      await competition.close();
    }
  }

  async decide(why: string) {
    await this.open((competition) =>
      competition.decide([{ kind: 'disqualify', team: 'twin' }], { who: 'organizer', why }),
    );
    this.decided.push(why);
    return this;
  }

  async results() {
    const rows = (await this.open(resultsOf)).map(({ team, outcome, patches }) => {
      const facts = patches.map(({ label, reason, tests }) => ({
        label,
        reason,
        passed: [tests.public?.passed, tests.private?.passed],
      }));
      return [team, { outcome, patches: facts }] as const;
    });
    return Object.fromEntries(rows);
  }

  /** No team is blamed now; after one more run all is as if nothing had happened, and nothing is left behind. */
  async expectRecovery() {
    const stored = Object.entries(await this.results()).filter(([, { outcome }]) => outcome !== 'organizer-fault');
    expect(UNDISTURBED).toMatchObject(Object.fromEntries(stored));
    const { status, stderr } = await this.judge();
    expect(status, stderr).toBe(0);
    expect(await this.results()).toEqual(UNDISTURBED);
    const journal = await this.open((competition) => competition.store.journal.all());
    expect(journal.filter(({ decision }) => decision.kind === 'disqualify').map(({ why }) => why)).toEqual(
      this.decided,
    );
    const files = ['live', 'blobs/drafts'].flatMap((name) => namesIn(join(this.folder, '.patchcourt', name)));
    expect([await this.ours('ps', '--all'), await this.ours('volume', 'ls'), files]).toEqual([[], [], []]);
  }

  private isWaiting({ child }: Run) {
    const live = join(this.folder, '.patchcourt/live');
    return namesIn(live).some((name) => {
      try {
        return name.startsWith(`${child.pid}-`) && readFileSync(join(live, name), 'utf8') === 'WAITING\n';
      } catch {
        return false;
      }
    });
  }

  private async findWaiting() {
    for (const container of await this.ours('ps').catch(() => [])) {
      const answer = await this.docker('exec', container, 'ls', '/tmp/waiting').catch(() => null);
      if (answer !== null) return container;
    }
    return undefined;
  }
}
