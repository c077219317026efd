import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import tar from 'tar-stream';
import { hashBytes } from '../../../src-main/lib/hash.ts';

type Files = Record<string, string | Buffer>;

/** A content of `-> TARGET` makes a symbolic link. Each file is a second newer than the one before. */
export async function tarballOf(files: Files) {
  const pack = tar.pack();
  Object.entries(files).forEach(([name, content], at) => {
    const linkname = /^-> (.*)/.exec(String(content))?.[1];
    if (linkname === undefined) pack.entry({ name, mtime: new Date(1e12 + at * 1000) }, content);
    else pack.entry({ name, type: 'symlink', linkname });
  });
  pack.finalize();
  return gzipSync(await buffer(pack));
}

export function diffOf(path: string, before: string, after: string) {
  return `--- a/${path}\n+++ b/${path}\n@@ -1 +1 @@\n-${before}\n+${after}\n`;
}

export function under(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
}

const FIX =
  '--- x/7//double.py\t2023-11-27\n+++ x/7//reference.py\t2023-11-27\n@@ -1 +1 @@\n-def double(n): return n\n+def double(n): return 2 * n\n';
const pytest = (n: number) => `from double import *\nimport helper\ndef test_it(): assert double(${n}) == ${2 * n}\n`;

/** A Python task with one tool's patch, a C task, and one whose source is on the network. */
export const APR_COMP = {
  'meta-data.json': JSON.stringify(
    [
      {
        subject: 'maths',
        bug_id: 7,
        language: 'Python',
        source_file: 'double.py',
        reference_file: 'reference.py',
        build_script: '',
        test_timeout: 5,
      },
      { subject: 'Lab', bug_id: '12-3', language: 'c', source_file: '3_buggy.c', reference_file: 'Main.c' },
      { subject: 'remote', bug_id: 7, language: 'c' },
    ],
    null,
    2,
  ),
  ...under('maths/7', {
    'double.py': 'def double(n): return n\n',
    'helper.py': '',
    'reference.py': 'def double(n): return n + n\n',
    'another_answer.py': 'def double(n): return n << 1\n',
    'test_1.py': pytest(1),
    'newtest_0.py': pytest(0),
    'private-tests/src/private_newtest_5.py': pytest(5),
    'dev-patch/solution.patch': FIX,
    'patches/guess/run.log': 'done',
    'patches/guess/1': diffOf('double.py', 'def double(n): return n', 'def double(n): return n and 2'),
  }),
  ...under('Lab', {
    '12-3/3_buggy.c': 'int main() { return 1; }\n',
    '12-3/3_correct.c': 'int main() {}\n',
    '12-3/Main.c': 'int main() { return 0; }\n',
    'base/test/in.12.1.txt': '1\n',
    'base/test/out.12.1.txt': '',
    'base/test/in.123.1.txt': 'of another problem\n',
    'base/private_tests/in.12.private_1.txt': '2\n',
  }),
  'remote/7/setup_subject': 'git clone\n',
};

export const WORD_FIX = diffOf('word', 'wrong', 'right');

export const RULES =
  '#!/usr/bin/make -f\nclean:\nbuild build-arch build-indep:\n\tgrep right word && ! grep sad mood\n' +
  'binary binary-arch: build\n\tinstall -D word debian/tmp/usr/share/word\n\tmkdir debian/tmp/DEBIAN\n\tdpkg-gencontrol\n' +
  '\tdpkg-deb --root-owner-group -b debian/tmp ..\n';

/** A quilt package that builds only when its file `word` says `right` and `mood` does not say `sad`. */
export async function debianPackage(debian: Files = {}): Promise<Files> {
  const parts = {
    'word_1.orig.tar.gz': await tarballOf(
      under('word-1', { word: 'wrong\n', mood: 'sad\n', older: '', newer: '', 'debian/stale': '' }),
    ),
    'word_1-1.debian.tar.gz': await tarballOf(
      under('debian', {
        changelog:
          'word (1-1) unstable; urgency=low\n\n  * First.\n\n -- Tests <tests@example.org>  Mon, 01 Jan 2024 00:00:00 +0000\n',
        control:
          'Source: word\nMaintainer: Tests <tests@example.org>\nRules-Requires-Root: no\n\nPackage: word\nArchitecture: any\nDescription: A word\n',
        rules: RULES,
        'source/format': '3.0 (quilt)\n',
        'patches/series': '# In order\nword.patch\nmood.patch -p1 # cheer up\n',
        'patches/word.patch': WORD_FIX,
        'patches/mood.patch': diffOf('mood', 'sad', 'glad'),
        ...debian,
      }),
    ),
  };
  const sums = Object.entries(parts).map(([name, content]) => ` ${hashBytes(content)} ${content.length} ${name}\n`);
  const fields = `Format: 3.0 (quilt)\nSource: word\nVersion: 1-1\nChecksums-Sha256:\n${sums.join('')}`;
  const dsc = `-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA512\n\n${fields}\n-----BEGIN PGP SIGNATURE-----\n\nx\n-----END PGP SIGNATURE-----\n`;
  return { ...parts, 'word_1-1.dsc': dsc };
}

/** A case in Build-Bench's plain layout, whose spec builds only when `word` in its tarball says `right`. */
export async function rpmCase(): Promise<Files> {
  return {
    'manifest.json': JSON.stringify({
      case_id: 'word-rpm',
      package_type: 'rpm',
      build: { recipe: 'input/word.spec', architecture: 'x86_64' },
      patch_policy: { allowed_paths: ['input/**'], forbidden_paths: ['manifest.json'] },
      expected_artifacts: { binary: ['word-*.rpm'] },
    }),
    'input/word-1.tar.gz': await tarballOf({ 'word-1/word': 'wrong\n' }),
    'input/word.spec':
      'Name: word\nVersion: 1\nRelease: 1\nSummary: A word\nLicense: MIT\nSource0: word-1.tar.gz\n%description\nA word\n' +
      '%prep\n%setup -q\n%build\ngrep right word\n%install\ninstall -D -m644 word %{buildroot}/opt/word\n%files\n/opt/word\n',
  };
}
