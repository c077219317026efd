import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src-main/lib/errors.ts';
import { lacksProgram } from '../support/engines/rig.ts';
import { PARSERS } from './parsers.ts';

type Damage = [kind: 'overwrite' | 'insert' | 'drop' | 'repeat' | 'cut', place: number, bytes: number, noise: Buffer];

const noise = fc.oneof(
  fc.uint8Array({ minLength: 1, maxLength: 4 }),
  fc.constantFrom('\0\0\0\0', '\xff\xff\xff\xff', '\x7f\xff\xff\xff', '-1', '9999999999', '\n', '../', ' ', '"', '\\'),
);
const damage: fc.Arbitrary<Damage> = fc.tuple(
  fc.constantFrom('overwrite', 'overwrite', 'overwrite', 'insert', 'drop', 'repeat', 'cut'),
  fc.noBias(fc.nat()),
  fc.integer({ min: 1, max: 12 }),
  noise.map((each) => (typeof each === 'string' ? Buffer.from(each, 'latin1') : Buffer.from(each))),
);

function damaged(sample: Buffer, [kind, place, bytes, noise]: Damage) {
  // Archives are mostly padding, so the damage starts at or near a byte that is not zero.
  const used = [...sample.keys()].filter((at) => sample[at] || sample[at + 3]);
  const at = used[place % used.length] ?? 0;
  const [before, after] = [sample.subarray(0, at), sample.subarray(at)];
  const rest = {
    overwrite: [noise, after.subarray(noise.length)],
    insert: [noise, after],
    drop: [after.subarray(bytes)],
    repeat: [...Array<Buffer>(100).fill(after.subarray(0, bytes)), after],
    cut: [],
  };
  return Buffer.concat([before, ...rest[kind]]);
}

for (const [name, needs, make] of PARSERS) {
  test.skipIf(needs.some((program) => lacksProgram(program, 'real artifacts')))(
    `${name}, however damaged, gives a result or a refusal with its cause`,
    async () => {
      const { sample, read } = await make();
      await read(Buffer.from(sample));
      const property = fc.asyncProperty(fc.array(damage, { minLength: 1, maxLength: 3 }), async (damages) => {
        try {
          await read(damages.reduce(damaged, Buffer.from(sample)));
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          expect(error.problem.cause).toMatch(/^\S[^]*\.$/);
        }
      });
      const runs = Number(process.env.FUZZ_RUNS ?? 100);
      await expect(fc.assert(property, { seed: 1, numRuns: runs, endOnFailure: true })).resolves.toBeUndefined();
    },
  );
}

test.each(PARSERS.filter(([name]) => /\btar/.test(name)))(
  '%s with a size that is no number is not waited for',
  async (_name, _needs, make) => {
    const { sample, read } = await make();
    const reading = Promise.resolve(read(Buffer.from(sample).fill(0x81, 124, 125)));
    await expect(reading.catch((error: InputError) => error.problem.cause)).resolves.toMatch(/damaged|not whole/);
  },
);
