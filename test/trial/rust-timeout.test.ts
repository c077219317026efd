import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findProgram } from '../../src-main/lib/programs.ts';
import { openRunner } from '../../src-main/sandbox/runners/runners.ts';
import { shellScript } from '../../src-main/sandbox/shell-script.ts';
import { LIMIT_FUNCTION } from '../../src-main/trial/index.ts';
import { closedAfterTest, imageRequest, openSandbox } from '../sandbox/harness.ts';
import { lacksProgram } from '../support/engines/rig.ts';
import { scratchFolder } from '../support/files/scratch.ts';

/** Answers as Rust coreutils' `timeout` does up to version 0.5: asked for SIGKILL, it kills nothing. */
const standIn = (version: string) => `#!/bin/sh
[ "$1" != --version ] || exec echo '${version}'
if [ "$1 $2" = '-s KILL' ]; then shift 2; set -- -s CONT "$@"; fi
exec ${findProgram('timeout')} "$@"
`;

test.skipIf(lacksProgram('timeout', "Rust's timeout")).each(['timeout 0.0.30', 'timeout (uutils coreutils) 0.2.2'])(
  'a step is limited, and otherwise left as it is, under %s',
  async (version) => {
    const folder = scratchFolder({ timeout: standIn(version) });
    chmodSync(join(folder, 'timeout'), 0o755);
    vi.stubEnv('PATH', `${folder}:${process.env.PATH}`);
    onTestFinished(() => void vi.unstubAllEnvs());
    const runner = await closedAfterTest(openRunner('host', { owner: 'test' }));
    const image = await runner.prepareImage(imageRequest({ kind: 'packages', packages: [] }));
    const { run } = await openSandbox(runner, { image });
    const script = shellScript(LIMIT_FUNCTION, '{ echo fed | (limit "$1" sh -c "$2" 2>&1); } 2>/dev/null');
    const step = (seconds: string, command: string) => run(script, { args: [seconds, command] });
    expect(await step('60', 'cat; exit 3')).toMatchObject({ exitCode: 3, stdout: 'fed\n' });
    expect(await step('60', 'kill -s SEGV $$')).toMatchObject({ exitCode: 139, stdout: '' });
    expect(await step('1', 'trap "" TERM; sleep 20; echo late')).toMatchObject({ exitCode: 137, stdout: '' });
  },
);
