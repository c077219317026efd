import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { openCompetition, verdictsByTeam } from '../support/competitions/competitions.ts';
import { describeDocker } from '../support/engines/engines.ts';
import { scratchFolder } from '../support/files/scratch.ts';

describeDocker('the bundled agents', () => {
  test('one repairs by rules, one by mutation, and one crashes', async () => {
    const folder = scratchFolder();
    const filter = (path) => basename(path) !== '.patchcourt';
    cpSync(join(import.meta.dirname, '../../cases'), folder, { recursive: true, filter });
    const competition = openCompetition(folder);
    const pairs = [
      { team: 'rulebook', case: 'rpm-lib64' },
      { team: 'mutator', case: 'max-subarray' },
      { team: 'brittle', case: 'arm-crc' },
    ];
    await competition.runs.start({ runner: 'docker', pairs });
    expect(await verdictsByTeam(competition)).toEqual({
      rulebook: 'success',
      mutator: 'high-quality, high-quality',
      brittle: 'agent-failure crash',
    });
  });
});
