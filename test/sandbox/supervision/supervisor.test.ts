import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { Supervisor } from '../../../src-main/sandbox/supervision/supervisor.ts';

test.each(['y', 'y\n', '\n'])('a shell that prints %j without end is hung up on', async (text) => {
  let chunks = 0;
  async function* frames() {
    while (++chunks < 1000)
      yield await Promise.resolve({ stream: 'stdout', data: Buffer.from(text.repeat(4096)) } as const);
  }
  const supervisor = new Supervisor({ input: new PassThrough(), frames: frames(), hangUp: () => undefined });
  expect(await supervisor.order('hello')).toBeNull();
  expect(chunks).toBeLessThan(20);
});
