import { expect, test } from 'vitest';
import { checkArtifacts } from '../../../src-main/formats/artifact/check.ts';
import { lacksProgram } from '../../support/engines/rig.ts';
import { build, elf, inspectArtifact } from './support.ts';

async function verdict(path: string, content: Buffer) {
  return checkArtifacts([path], [await inspectArtifact(path, content)], 'aarch64')?.reason ?? null;
}

test.each([
  ['prog', null, elf(183)],
  ['prog', 'wrong-architecture', elf(62)],
  ['prog', 'wrong-architecture', elf(183, false)],
  ['prog', 'wrong-architecture', elf(183, true, false)],
  ['prog', 'wrong-architecture', Buffer.from('cffaedfe0c000001', 'hex')],
  ['prog', 'missing-artifact', elf(183).subarray(0, 30)],
  ['A.class', null, Buffer.from('cafebabe00000034', 'hex')],
  ['stamp', null, Buffer.alloc(0)],
  ['libx.so', 'missing-artifact', Buffer.alloc(0)],
  ['x.deb', 'missing-artifact', Buffer.from('dummy')],
  ['x.tar.gz', 'missing-artifact', Buffer.from('dummy')],
])('%s gives %s', async (path, reason, content) => {
  expect(await verdict(path, content)).toBe(reason);
});

test('a glob that matches nothing is missing', () => {
  expect(checkArtifacts(['*.deb'], [], 'aarch64')?.reason).toBe('missing-artifact');
});

test.skipIf(lacksProgram('gcc', 'real artifacts'))(
  'reads what libraries export',
  async () => {
    const read = build('gcc -fPIC -c x.c -o a-rather-long-object-name.o; gcc -shared *.o -o x.so; ar rc x.a *.o', {
      'x.c': 'int puts(const char *); static int own(void) { return puts(""); } int offered(void) { return own(); }',
    });
    expect(await inspectArtifact('x.a', read('x.a'))).toMatchObject({
      symbols: ['offered'],
      members: ['a-rather-long-object-name.o'],
    });
    expect((await inspectArtifact('x.so', read('x.so'))).symbols).toContain('offered');
    expect(await verdict('x.so', read('x.so').subarray(0, 2000))).toBe('missing-artifact');
  },
  60_000,
);

async function expectPackage(path: string, content: Buffer, declaredArchitecture: string) {
  expect(await inspectArtifact(path, content)).toEqual({
    path,
    bytes: content.length,
    declaredArchitecture,
    architectures: ['x86_64'],
    members: ['usr/prog'],
    symbols: [],
  });
  expect(await verdict(path, content)).toBe('wrong-architecture');
  expect(await verdict(path, content.subarray(0, -40))).toBe('missing-artifact');
  for (let at = content.length - 1; at > 0; at -= Math.ceil(content.length / 25)) {
    const damaged = Buffer.from(content).fill(0xa5, at, at + 1);
    expect(await inspectArtifact(path, damaged)).toHaveProperty('path', path);
  }
}

test.skipIf(lacksProgram('dpkg-deb', 'real artifacts')).each(['gzip', 'xz', 'zstd', 'none'])(
  'looks inside a .deb in %s',
  async (method) => {
    const read = build(`chmod -R 755 p; dpkg-deb -Z${method} -b p x.deb`, {
      'p/DEBIAN/control': 'Package: x\nVersion: 1\nArchitecture: arm64\n',
      'p/usr/prog': elf(62),
    });
    await expectPackage('x.deb', read('x.deb'), 'arm64');
  },
  60_000,
);

test.skipIf(lacksProgram('rpmbuild', 'real artifacts')).each(['gzdio', 'xzdio', 'zstdio', 'bzdio'])(
  'looks inside an .rpm in %s',
  async (method) => {
    const defines = [
      `_topdir $PWD`,
      `_binary_payload w3.${method}`,
      '__os_install_post %nil',
      '_build_id_links none',
      '_binaries_in_noarch_packages_terminate_build 0',
    ];
    const read = build(`HOME=$PWD rpmbuild -ba ${defines.map((define) => `-D "${define}"`).join(' ')} x.spec`, {
      'x.spec':
        'Name: x\nVersion: 1\nRelease: 1\nSummary: x\nLicense: MIT\nBuildArch: noarch\nAutoReqProv: no\n%description\n%install\ninstall -D %_topdir/prog %buildroot/usr/prog\n%files\n/usr/prog\n',
      prog: elf(62),
    });
    await expectPackage('x.rpm', read('RPMS/noarch/x-1-1.noarch.rpm'), 'noarch');
    expect(await verdict('x.src.rpm', read('SRPMS/x-1-1.src.rpm'))).toBeNull();
  },
  60_000,
);

test.skipIf(lacksProgram('xz', 'real artifacts'))(
  'looks inside a tarball of several xz blocks',
  async () => {
    const read = build('tar -cf x.tar prog; xz --check=sha256 --block-size=1001 x.tar', { prog: elf(243) });
    const artifact = await inspectArtifact('x.tar.xz', read('x.tar.xz'));
    expect(artifact).toMatchObject({ architectures: ['riscv64'], members: ['prog'] });
    expect(artifact.defect).toBeUndefined();
  },
  60_000,
);
