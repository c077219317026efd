import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { allowance } from '../../../src-main/formats/artifact/allowance.ts';
import { inspectArtifact as inspect } from '../../../src-main/formats/artifact/inspect.ts';
import { Bytes, withBytes } from '../../../src-main/lib/archives/bytes.ts';
import { decompress } from '../../../src-main/lib/archives/compression/decompress.ts';
import { hashBytes } from '../../../src-main/lib/hash.ts';
import { lacksProgram } from '../../support/engines/rig.ts';
import { build, elf, inspectArtifact } from './support.ts';

const MIB = 1 << 20;

test('a program larger than any buffer is inspected by its headers', async () => {
  const zeros = Buffer.alloc(16 * MIB);
  const header = elf(183);
  // Its one section header lies at the very end.
  header.writeBigUInt64LE(BigInt(260 * zeros.length), 40);
  header.writeUInt16LE(1, 60);
  const inspectOf = (count: number) =>
    withBytes([header, ...Array<Buffer>(count).fill(zeros)], (content) => inspect('prog', content, allowance(1, 600)));
  const whole = await inspectOf(260);
  expect(whole).toMatchObject({ bytes: 64 + 260 * zeros.length, architectures: ['aarch64'] });
  expect(whole.defect).toBeUndefined();
  expect((await inspectOf(1)).defect).toContain('cut short');
});

test('content that went through a file is the same, holes and all', async () => {
  const chunks = [Buffer.alloc(5 * MIB + 1, 'ab'), Buffer.alloc(4 * MIB), Buffer.from('c'), Buffer.alloc(70_000)];
  expect(await withBytes(chunks, async (content) => content.hash())).toBe(hashBytes(Buffer.concat(chunks)));
});

test.each(['gzip', 'xz', 'zstd', 'bzip2'].filter((tool) => !lacksProgram(tool, 'real artifacts')))(
  'a tarball in %s is read through a large member, or as far as the limit',
  async (tool) => {
    const read = build(`seq 90000 >text; truncate -s 10M big; tar -c text big prog | ${tool} -1 >x`, { prog: elf(62) });
    // A refusal must leave the decoder fit for the next artifact.
    expect((await inspectArtifact('x.tgz', read('x'), 9)).defect).toContain('more than the limit of 9 MiB');
    const artifact = await inspectArtifact('x.tgz', read('x'));
    expect(artifact).toMatchObject({ architectures: ['x86_64'], members: ['big', 'prog', 'text'] });
    expect(artifact.defect).toBeUndefined();
  },
);

test('the limit is for all the artifacts of a build together', async () => {
  const [spend, content] = [allowance(3, 600), Bytes.of(gzipSync(Buffer.alloc(2 * MIB)))];
  expect((await inspect('a.tgz', content, spend)).defect).toBeUndefined();
  expect((await inspect('b.tgz', content, spend)).defect).toContain('more than the limit');
});

test.skipIf(lacksProgram('bzip2', 'real artifacts'))('bzip2 is decoded no further than it is read', async () => {
  const stream = build('head -c 1000000 /dev/zero | bzip2 >x', {})('x');
  const sixteenGigabytes = Bytes.of(Buffer.concat(Array<Buffer>(16_000).fill(stream)));
  expect((await decompress(sixteenGigabytes, () => undefined).next()).done).toBe(false);
});

test('a zstd frame that asks for a gigabyte of window is refused', async () => {
  const frame = Buffer.from('28b52ffd00a00b000000', 'hex');
  expect((await inspectArtifact('x.tar.zst', frame)).defect).toContain('window of more than 128 MiB');
});
