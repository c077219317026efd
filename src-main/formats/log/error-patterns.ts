/** Each pattern below needs one of these words, so a block without them is skipped before it is split into lines. */
export const MAY_HOLD_ERROR =
  /[Ee]rror(?:[:[]| at | in | processing )|ERROR|\*\*\* |undefined reference|multiple definition|cannot find|to fit: |FAIL|Failed|\(SEGFAULT|\(ILLEGAL|\(Timeout|aborted\)|E {3}|not ok|ld(?:\.\w+)?: /;

/** Failures that a build expects: probes of what the compiler can do, and commands whose status is ignored. */
const EXPECTED = [
  /^checking |^configure:\d+: (?!error: )|^\| /,
  /\bconftest[\w-]*\.(?:c|cc|cpp|o|s|f)\b|\bconfdefs\.h\b/,
  /CMakeTmp|CMakeScratch|\bcmTC_|^-- /,
  /meson-private|\btestfile\.c/,
  /\(ignored\)$/,
  /^(?:\S+ ){0,3}(?:warning|Warning|note|remark): /,
  // A command that is being echoed, or source that a compiler quotes.
  /^\++ |^\s*\d+ \| /,
];

/** The first that matches names the tool. */
const ERRORS: [tool: string, pattern: RegExp][] = [
  ['ld', /\b(?:undefined reference to|multiple definition of) [`'‘]/],
  ['ld', /^(?:\S*[/-])?(?:ld(?:\.\w+)?|collect2): (?:(?:fatal )?error|cannot find|unrecognized|.*can ?not be used)/],
  ['ld', /: relocation truncated to fit: /],
  ['CMake', /^\s*CMake Error\b/],
  ['configure', /^configure(?::\d+)?: error: /],
  ['Meson', /^\S*meson\.build:\d+:\d+: ERROR: /],
  ['dpkg', /^(?:dpkg(?:-[\w-]+)?|dh(?:_\w+)?): error\b/],
  ['compiler', /^[^\s:]+(?::\d+){0,2}: (?:fatal error|internal compiler error|error|Error): /],
  ['make', /^(?:g?make(?:\[\d+\])?|\S*[Mm]akefile\S*:\d+): \*\*\* (?!Waiting for unfinished)/],
  ['Ninja', /^(?:FAILED: |ninja: error: )/],
  ['compiler', /^error\[E\d+\]: /],
  ['rpmbuild', /^error: (?:Bad exit status|File not found|Failed build dep|Installed \(but|Architecture is|line \d+)/],
  ['pytest', /^E {3}|^(?:FAILED|ERROR) \S+\.py\b/],
  ['Python', /^(?:\w+\.)*[A-Z]\w*Error: /],
  ['tests', /^(?:FAIL: |not ok \d+(?!.*# (?:TODO|SKIP)))/],
  // Go, GoogleTest, unittest, Cargo, Test::More, CTest and Meson.
  ['tests', /^\s*--- FAIL: |^\[ {2}FAILED {2}\] \D|^ERROR: test\w* \(|^test \S+ \.\.\. FAILED|^#\s+Failed test /],
  ['tests', /^\s*\d+ - \S+ \((?:Failed|SEGFAULT|ILLEGAL|Timeout|\w+ aborted)\)|^\s*\d+\/\d+ .*(?<!EXPECTED) FAIL /],
  ['build', /^error: /],
];

/** Lines that are often harmless, but are the cause when the build stops right after such a line. */
const SUSPECT = /not found$|No such file or directory|Permission denied|Segmentation fault|Illegal instruction/;

/** The Open Build Service and CI systems put a time before each line. */
export function withoutTimePrefix(text: string): string {
  return text.replace(
    /^(?:\[\s*\d+(?:\.\d+)?s?\]|\[?(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?Z?\]?)(?: |$)/,
    '',
  );
}

export function isExpected(line: string): boolean {
  return EXPECTED.some((pattern) => pattern.test(line));
}

/** The tool whose error this line is, if it is one. */
export function toolOfError(line: string): string | null {
  const tool = ERRORS.find(([, pattern]) => pattern.test(line))?.[0];
  return tool === undefined || isExpected(line) ? null : tool;
}

export function isSuspect(line: string): boolean {
  return SUSPECT.test(line) && !isExpected(line);
}
