import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { expect } from 'vitest';
import { readRequirements } from '../../src-main/agent/entry/requirements.ts';
import { checkSeal } from '../../src-main/folder/cases/seal.ts';
import { readZip } from '../../src-main/folder/files/zip.ts';
import { readYaml } from '../../src-main/folder/yaml/yaml-file.ts';
import { toolOfError } from '../../src-main/formats/log/error-patterns.ts';
import { applyPatch } from '../../src-main/formats/patch/apply/apply.ts';
import { parseReport } from '../../src-main/formats/test-report/report.ts';
import { streamTar } from '../../src-main/lib/archives/tar.ts';
import { caseSchema } from '../../src-main/model/settings/case.ts';
import { readFrames } from '../../src-main/sandbox/docker/frames.ts';
import { buildRequiresOf } from '../../src-main/workflows/import/build-bench/spec.ts';
import { binariesOf, dependenciesOf, parseControl } from '../../src-main/workflows/import/debian/control.ts';
import { readDsc } from '../../src-main/workflows/import/debian/dsc.ts';
import { applySeries } from '../../src-main/workflows/import/debian/series.ts';
import { planPredictions } from '../../src-main/workflows/import/entries/plan-predictions.ts';
import { readTarball } from '../../src-main/workflows/import/tarball.ts';
import { build, elf, inspectArtifact } from '../formats/artifact/support.ts';
import { memorySource } from '../formats/patch/memory-source.ts';
import { scratchBlobs, scratchFolder, sourceOf } from '../support/files/scratch.ts';
import { zipOf } from '../support/files/zip.ts';
import { debianPackage, tarballOf, WORD_FIX } from '../workflows/import/look-alikes.ts';

/** A sound input, and what reads it. `read` may throw nothing but an `InputError`. */
export interface Parser {
  sample: Buffer | string;
  read: (bytes: Buffer) => unknown;
}

function onDisk(name: string, read: (file: string) => unknown, beside = {}) {
  const file = join(scratchFolder(beside), name);
  return (bytes: Buffer) => (writeFileSync(file, bytes), read(file));
}

function artifact(path: string, sample: Buffer): Parser {
  const read = async (bytes: Buffer) => {
    const { defect = '' } = await inspectArtifact(path, bytes);
    if (bytes.equals(sample)) expect(defect).toBe('');
    // What JavaScript says about a slip in a parser is no cause for people.
    expect(defect).not.toMatch(/out of range|out of bounds|Cannot read|is not a function|Invalid .*length/);
    return defect;
  };
  return { sample, read };
}

const tar = async () => gunzipSync(await tarballOf({ 'a/prog': elf(62), 'a/link': '-> prog', ['n'.repeat(120)]: '' }));

/** Mends the checksums of a tar's headers, which would otherwise stop all damage to them at the door. */
function withTarSums(archive: Buffer) {
  const mended = Buffer.from(archive);
  for (let at = 0; at + 512 <= mended.length; at += 512) {
    const header = mended.subarray(at, at + 512);
    if (header.toString('latin1', 257, 262) !== 'ustar') continue;
    const sum = header.fill(' ', 148, 156).reduce((total, byte) => total + byte, 0);
    header.write(sum.toString(8).padStart(6, '0'), 148);
  }
  return mended;
}

function ofTar({ sample, read }: Parser): Parser {
  return { sample, read: (bytes) => read(withTarSums(bytes)) };
}

const packed = (tool: string) => async () =>
  artifact('x.tgz', build(`${tool} <x.tar >x`, { 'x.tar': await tar() })('x'));

const SPEC = `%global lib zlib
Name: x
Version: 1
Release: 1
Summary: x
License: MIT
BuildArch: noarch
AutoReqProv: no
%if 0
BuildRequires: %{lib}-devel >= 1.2, (a or b) pkgconfig(c)
%endif
%description
%install
mkdir -p %buildroot/opt; echo x >%buildroot/opt/x
%files
/opt/x
`;

/** Each with the programs that make its sample. The log index has its own property test. */
export const PARSERS: [name: string, needs: string[], make: () => Parser | Promise<Parser>][] = [
  ['ELF', ['gcc'], () => artifact('x.o', build('gcc -c x.c', { 'x.c': 'int offered(void) { return 1; }' })('x.o'))],
  [
    'ar',
    ['ar'],
    () => artifact('x.a', build('ar rcS x.a *.o', { 'a-rather-long-name.o': elf(62), 'b.o': 'b' })('x.a')),
  ],
  [
    '.deb',
    ['dpkg-deb'],
    () => {
      const files = { 'p/DEBIAN/control': 'Package: x\nVersion: 1\nArchitecture: arm64\n', 'p/prog': elf(62) };
      const script = 'chmod -R 755 p; SOURCE_DATE_EPOCH=1 dpkg-deb -Znone --root-owner-group -b p x.deb';
      return artifact('x.deb', build(script, files)('x.deb'));
    },
  ],
  [
    '.rpm and cpio',
    ['rpmbuild'],
    () => {
      const script =
        'HOME=$PWD rpmbuild -bb -D "_topdir $PWD" -D "_binary_payload w.ufdio" -D "__os_install_post %nil" x.spec';
      return artifact('x.rpm', build(script, { 'x.spec': SPEC })('RPMS/noarch/x-1-1.noarch.rpm'));
    },
  ],
  ['a tar artifact', [], async () => ofTar(artifact('x.tar', await tar()))],
  ['gzip', ['gzip'], packed('gzip -n')],
  ['xz', ['xz'], packed('xz -0 --check=sha256')],
  ['zstd', ['zstd'], packed('zstd')],
  ['bzip2', ['bzip2'], packed('bzip2 -1')],
  [
    'a source tarball',
    [],
    async () => {
      const blobs = scratchBlobs();
      return ofTar({ sample: await tar(), read: onDisk('x.tar', (file) => readTarball(file, blobs)) });
    },
  ],
  [
    "a sandbox's tar",
    [],
    async () =>
      ofTar({
        sample: await tar(),
        read: async (bytes) => {
          const reader = streamTar(async (_header, chunks) => void (await buffer(chunks)));
          await reader.write(bytes);
          return (await reader.finish()) ? 'whole' : 'not whole';
        },
      }),
  ],
  [
    'zip',
    [],
    async () => ({
      sample: await zipOf({ 'a/b': 'b'.repeat(50), 'a/é': '' }),
      read: (bytes) => readZip(bytes, { maxPackedBytes: 1 << 20, maxUnpackedBytes: 1 << 20, maxFiles: 9 }),
    }),
  ],
  [
    "the engine's frames",
    [],
    () => ({
      sample: '\x01\0\0\0\0\0\0\x03out\x02\0\0\0\0\0\0\x01e',
      read: async (bytes) => {
        let total = 0;
        for await (const { data } of readFrames([bytes.subarray(0, 5), bytes.subarray(5)])) total += data.length;
        expect(total).toBeLessThanOrEqual(Math.max(0, bytes.length - 8));
      },
    }),
  ],
  [
    'a diff',
    [],
    () => ({
      sample: `Prose\n\`\`\`diff\ndiff --git a/w "b/v"\nrename from w\nrename to v\nindex 1a..2b 100644\n--- a/w\t2020-01-01 00:00:00 +0000\n+++ b/v\n@@ -1,2 +1,2 @@ f\n a\n-b\n+c\n\\ No newline at end of file\n\`\`\`\n`,
      read: (bytes) => applyPatch(bytes, memorySource({ w: 'a\nb\n' }), { strict: false }),
    }),
  ],
  [
    'TAP',
    [],
    () => ({
      sample: 'TAP version 13\n  ok 1 - a # SKIP b\nnot ok 1 - /x/work/src/c\\#\n  ---\n  d: e\n  ...\n1..2\n',
      read: (bytes) => parseReport(bytes.toString()),
    }),
  ],
  [
    'JUnit',
    [],
    () => ({
      sample:
        '<testsuite name="a"><!-- b --><testcase name="c&lt;" time="1"><failure><![CDATA[d]]>&#x41;</failure></testcase></testsuite>',
      read: (bytes) => parseReport(bytes.toString()),
    }),
  ],
  [
    "a log's line",
    [],
    () => ({
      sample: '/usr/bin/ld: a.c:1:2: error: Makefile:3: *** conftest.c',
      // A longer line is several rows.
      read: (bytes) => toolOfError(bytes.toString('utf8', 0, 4096)),
    }),
  ],
  [
    'debian/control',
    [],
    () => ({
      sample:
        'Source: s\n# c\nBuild-Depends: aa (>= 1) [!amd64] <!nocheck> | bb,\n cc\n\nPackage: p\nArchitecture: any-arm64\nBuild-Profiles: <!x>\n',
      read: (bytes) => {
        const control = parseControl(bytes.toString());
        return [dependenciesOf(control[0]?.get('build-depends') ?? '', 'aarch64'), binariesOf(control, 'aarch64')];
      },
    }),
  ],
  [
    '.dsc',
    [],
    async () => {
      const files = await debianPackage();
      return { sample: files['word_1-1.dsc']!, read: onDisk('x.dsc', readDsc, files) };
    },
  ],
  [
    'a patch series',
    [],
    () => {
      const blobs = scratchBlobs();
      const files = { word: 'wrong\n', 'debian/patches/a/word': WORD_FIX };
      return {
        sample: '# c\na/word -p1 # d\n',
        read: (bytes) =>
          applySeries(sourceOf({ ...files, 'debian/patches/series': bytes }, blobs).tree, blobs, 'Mend it.'),
      };
    },
  ],
  ['.spec', [], () => ({ sample: SPEC, read: (bytes) => buildRequiresOf(bytes.toString()) })],
  [
    'YAML',
    [],
    () => ({
      sample:
        '# c\ntrack: &t "a"\ntags: [*t, b]\nforbidden: a/**\nallowed:\n  - b\nbuild: |\n  c\nlimits: { cpus: 1.5 }\n',
      read: onDisk('case.yaml', (file) => readYaml(file, caseSchema)),
    }),
  ],
  [
    'requirements.lock',
    [],
    () => ({
      sample: '# c\na[b]==1.0 ; os_name == "d" \\\n  --hash=sha256:ab\n',
      read: (bytes) => readRequirements(memorySource({ 'requirements.lock': bytes.toString('latin1') })),
    }),
  ],
  [
    'a seal',
    [],
    () => {
      const blobs = scratchBlobs();
      const read = onDisk('checksums.sha256', (file) => checkSeal(join(file, '..'), blobs, false));
      return { sample: `#link \\${'a'.repeat(64)}  ./b\\n\n`, read };
    },
  ],
  [
    'predictions',
    [],
    () => {
      const job = { blobs: scratchBlobs(), caseIds: ['a'], caseTrack: () => 'build' };
      const row = '{"instance_id": "a.b", "model_name_or_path": "c d", "model_patch": null}\n';
      return { sample: row + row, read: onDisk('p.jsonl', (source) => planPredictions({ ...job, source })) };
    },
  ],
];
