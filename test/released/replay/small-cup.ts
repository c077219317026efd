// A competition that BusyBox judges in seconds. The program should double a number, and adds one instead.

const fix = (line: string) =>
  `--- a/double.sh\n+++ b/double.sh\n@@ -1,2 +1,2 @@\n read n\n-echo $((n + 1))\n+${line}\n`;

export const SOURCE = 'read n\necho $((n + 1))\n';
export const RIGHT = fix('echo $((n * 2))');
/** Wrong for negative numbers, which no test of the case has. */
const NEARLY = fix('echo $((${n#-} * 2))');
export const PROPOSED = { 'double/negative.in': '-4\n', 'double/negative.md': 'A number may be negative.\n' };

export const smallCup = (image: string) => ({
  'competition.yaml': `name: Small Cup\ntracks:\n  - { id: small, scoring: patch-quality, tie_break: [patch-size], agent_image: "${image}" }\n`,
  'cases/double/case.yaml': `track: small\nimage: ${image}\nbuild: sh -n double.sh\nrun: sh double.sh\n`,
  'cases/double/source/double.sh': SOURCE,
  'cases/double/reference.diff': fix('echo $((n + n))'),
  'cases/double/tests/public/two.in': '2\n',
  'cases/double/tests/public/two.out': '4\n',
  'cases/double/tests/private/five.in': '5\n',
  'cases/double/tests/private/five.out': '10\n',
  'entries/right/patches/double/1.diff': RIGHT,
  'entries/nearly/patches/double/1.diff': NEARLY,
});

/** The small cup with a test that its reference fails, and with a hidden case that has no reference. */
export function seasonCup() {
  const files = smallCup('busybox');
  return {
    ...files,
    // So generous that no load brings a case near a limit.
    'competition.yaml': files['competition.yaml'].replace(/agent_image: ".*"/, 'limits: { test_seconds: 600 }'),
    'cases/double/tests/private/wrong.in': '1\n',
    'cases/double/tests/private/wrong.out': '3\n',
    'cases/twice/case.yaml': `${files['cases/double/case.yaml']}set: hidden\n`,
    'cases/twice/source/double.sh': SOURCE,
    'cases/twice/tests/public/three.in': '3\n',
    'cases/twice/tests/public/three.out': '6\n',
    'cases/twice/tests/private/four.in': '4\n',
    'cases/twice/tests/private/four.out': '8\n',
    'entries/right/patches/twice/1.diff': RIGHT,
    'entries/nearly/patches/twice/1.diff': NEARLY,
  };
}
