import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findCrash } from '../../src-main/trial/tests/script-crash.ts';
import { scratchFolder } from '../support/files/scratch.ts';

test.each([
  ['sh', 'echo wrong >&2; exit 1', null],
  ['sh', 'exit 255', null],
  ['sh', '[ abc -eq 1 ]', null],
  ['sh', 'no-such-tool', 'status 127'],
  ['sh', '[ "$(no-such-tool)" = 1 ]', 'the image lacks'],
  ['bash', '[ "$(no-such-tool)" = 1 ]', 'the image lacks'],
  ['sh', 'if true; then', 'syntax error'],
  ['bash', 'if true; then', 'syntax error'],
  ['sh', "sh -c 'kill -SEGV $$'; exit $?", 'signal 11'],
  ['sh', "sh -c 'kill -SEGV $$' || exit 1", 'crashed'],
  ['sh', 'python3 missing.py', 'not there'],
  ['sh', 'set -u; echo "$typo"', 'unset variable'],
  ['bash', 'set -u; echo "$typo"', 'unset variable'],
  ['sh', 'n=0; echo $((1 / n))', 'arithmetic'],
  ['bash', 'n=0; echo $((1 / n))', 'arithmetic'],
  ['sh', 'echo "Error: wrong. Exception: none. panic: no" >&2; exit 2', null],
  ['python3', 'import sys; sys.exit("ValueError: wrong")', null],
  ['python3', 'assert 1 == 2, "wrong"', null],
  ['python3', 'try: int("x")\nexcept ValueError: assert False', null],
  ['python3', 'int("x")', 'Python exception (ValueError)'],
  ['python3', 'import missing', 'ModuleNotFoundError'],
  ['python3', 'def (', 'SyntaxError'],
  ['python3', 'def f(): f()\nf()', 'RecursionError'],
  ['node', 'console.error("wrong"); process.exit(1)', null],
  ['node', 'require("assert").equal(1, 2)', null],
  ['node', 'null.x', 'Node exception'],
  ['node', 'throw "text"', 'Node exception'],
  ['perl', 'die "wrong\\n"', null],
  ['perl', 'use warnings; my $x; exit($x == 1 ? 0 : 1)', null],
  ['perl', 'my $x = 0; print 1 / $x', 'Perl exception'],
  ['perl', 'open(F, $0); <F>; die "oops"', 'Perl exception'],
  ['perl', 'use Missing;', 'Perl exception'],
  ['perl', 'if (', 'Perl exception'],
])('%s running %j has crashed: %s', (interpreter, script, crash) => {
  const cwd = scratchFolder({ check: `${script}\n` });
  const { status, stderr } = spawnSync(interpreter, [join(cwd, 'check')], {
    cwd,
    env: { ...process.env, LC_ALL: 'C' },
  });
  expect(status).toBeGreaterThan(0);
  expect(findCrash({ exitCode: status, limit: null, stderr })).toEqual(crash && expect.stringContaining(crash));
});

test.each([
  ['Exception in thread "main" java.lang.NullPointerException\n\tat Check.main(Check.java:3)\n', 1, 'Java'],
  ['Exception in thread "main" java.lang.AssertionError: wrong\n\tat Check.main(Check.java:3)\n', 1, null],
  ["check.rb:2:in `/': divided by 0 (ZeroDivisionError)\n\tfrom check.rb:2:in `<main>'\n", 1, 'Ruby'],
  ['panic: runtime error: index out of range [0] with length 0\n\ngoroutine 1 [running]:\nmain.main()\n', 2, 'Go'],
  ["thread 'main' panicked at check.rs:1:37:\nindex out of bounds: the len is 0 but the index is 0\n", 101, 'Rust'],
  ["thread 'main' panicked at check.rs:1:12:\nassertion `left == right` failed\n", 101, null],
])('a checker that prints %j and exits with %i has crashed: %s', (errors, exitCode, crash) => {
  const found = findCrash({ exitCode, limit: null, stderr: Buffer.from(errors) });
  expect(found).toEqual(crash && expect.stringContaining(crash));
});
