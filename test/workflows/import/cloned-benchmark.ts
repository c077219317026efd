import { under } from './look-alikes.ts';

export const CLONED_URL = 'https://git.example.org/tiny/half.git';

const HEAD = `#!/bin/bash
script_dir=$(cd "$(dirname "$0")" && pwd)
dir_name=/experiment/$benchmark_name/$project_name/$bug_id
`;

/** Tasks in the manner of APR-COMP's functional benchmarks, each with its commit and the last line of its set-up. */
export function clonedBenchmark(
  tasks: Record<string, { commit: string; last?: string }>,
  url = CLONED_URL,
): Record<string, string> {
  const rows = Object.entries(tasks).map(([bug_id, { commit }]) => ({
    subject: 'half',
    bug_id,
    language: 'c',
    fix_commit: `${commit} `,
    checkout_commit: commit,
    source_file_list: ['half.c'],
    binary_path: 'half',
    src: { root_abspath: `/experiment/tinyfunc/half/${bug_id}/src` },
  }));
  const filesOf = (last = 'true') => ({
    setup_subject: `${HEAD}project_url="${url}"
mkdir -p $dir_name/dev-patch && cd $dir_name && git clone $project_url src && cd src && git checkout $1
git format-patch -1 $2
git show $2 -- half.c tests >$dir_name/dev-patch/fix.patch
cp half.c saved-copy
patch -b -R -f -p1 <$dir_name/dev-patch/fix.patch
${last}
`,
    build_subject: `${HEAD}cd $dir_name/src && gcc main.c -o half\n`,
    run_test: `${HEAD}n=$(sed -n "$1p" $script_dir/test-cases)\ncd $dir_name/src && [ "$(./half $n)" = "$(cat tests/$n)" ]\n`,
    'test-cases': '8\r\n0',
    'pvt-test-cases': '40\n',
    install_deps: 'apt-get update\napt-get install -y --no-install-recommends \\\n  libc6-dev libsqlite-dev\n',
  });
  return {
    'meta-data.json': JSON.stringify(rows),
    Dockerfile: 'FROM ubuntu:18.04\nRUN apt-get update && apt-get install -y gcc\n',
    ...Object.assign({}, ...Object.entries(tasks).map(([id, { last }]) => under(`half/${id}`, filesOf(last)))),
  };
}
