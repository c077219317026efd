import { createServer } from 'node:http';
import { expect, test } from 'vitest';
import { patchcourt } from '../support/cli.ts';
import { DOUBLE, rulesFile } from '../support/competitions/competitions.ts';
import { describeDocker } from '../support/engines/engines.ts';
import { scratchFolder } from '../support/files/scratch.ts';
import { agentFiles, listen } from './support.ts';

describeDocker('entry add', () => {
  test('warns of an image that it could not pin', async () => {
    const emptyRegistry = await listen(createServer((_, response) => response.writeHead(404).end()));
    const image = `${new URL(emptyRegistry).host}/absent`;
    const agent = scratchFolder(agentFiles('', { runtime: { type: 'image', image } }));
    const cup = scratchFolder({ ...rulesFile(), ...DOUBLE.files() });
    const { status, stderr } = await patchcourt('entry', 'add', cup, 'a', agent);
    expect([status, stderr]).toEqual([0, expect.stringContaining(`${image} could not be pinned`)]);
  });
});
