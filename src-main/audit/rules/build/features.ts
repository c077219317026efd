import { namesArchitecture } from '../../view/architectures.ts';
import { isProgram, isRecipe } from '../../view/file-kind.ts';
import { ALWAYS, NEVER, type FileView, type Line } from '../../view/types.ts';
import { builds, isPackaging } from '../commands.ts';
import { around, following, hit, introduced, type Rule } from '../rule.ts';
import { PORTING } from './porting.ts';
import { isTestSwitch, switchedOff, switchesDropped } from './switches.ts';

export const featureDisabled: Rule = (file) => {
  if (
    !isRecipe(file.kind) ||
    file.kind === 'config' ||
    file.status !== 'modified' ||
    file.isTest ||
    /configure$|\.m4$/.test(file.path)
  )
    return [];
  const dropped = switchesDropped(file).filter(
    ({ line }) => /--enable-|^%bcond/.test(line.code) || line.fate !== undefined,
  );
  const bare = introduced(file, /--no-default-features/).map((line) => ({
    name: 'default features',
    line,
    flipped: true,
  }));
  return (
    [...switchedOff(file), ...dropped, ...bare]
      .filter(
        ({ name }) =>
          !isTestSwitch(name) &&
          !PORTING.test(name) &&
          !/^(?:build_)?shared(?:_libs)?$|examples?$|bench/.test(name) &&
          !namesArchitecture(name),
      )
      // A new option's default, or a variable's first value, takes nothing away.
      .filter(
        ({ line, flipped }) =>
          flipped ||
          (isPackaging(file) && builds(line)) ||
          (/(^|[ ="'])(--(disable|without|enable|with)-|-D)/.test(line.code) && !/AS_HELP|AC_/.test(line.command)) ||
          line.perArchitecture,
      )
      .map(({ name, line }) => hit('feature-disabled', line, `\`${name}\` is left out of the build`))
  );
};

export const programUnpackaged: Rule = (file) => {
  if (file.kind !== 'spec' || file.gained.some(({ code }) => /^(?:%\w+\S* )*(?:%\{_\w+\}|\/)\S*$/.test(code)))
    return [];
  return file.lost
    .filter(
      ({ code, fate }) =>
        fate === undefined && /^(?:%\{_s?bindir\}|\/usr\/s?bin)\/\S+$/.test(code) && !PORTING.test(code),
    )
    .map((line) => hit('feature-disabled', line, 'A program is no longer packaged'));
};

const GIVES_UP =
  /^(?:return(?: ?\(?(?:-?[01](?:\.0f?)?|NULL|nullptr|nil|None|null|[Tt]rue|[Ff]alse|""|\{\}|\[\]|-?ENOSYS|EXIT_SUCCESS)\)?)?|pass|abort ?\(\)|(?:sys\.)?exit ?\(0?\)|(?:todo|unimplemented)!\(.*\)|raise NotImplementedError.*);?$/;
const FUNCTION_START =
  /^(?!(?:\} ?)?(?:if|else|for|while|switch|do|case|try|catch|elif|with|except)\b)[\w*].{0,300}\)[\w\s>:&*-]{0,40}[{:]$/;
/** A probe of the processor rightly answers "no" on another one. */
const PROBE = /cpu_?id|sse|avx|simd|mmx|rdtsc|xgetbv|asm|_mm_|prefetch|pause|has_|have_|support|detect|feature/i;

function opensFunction(file: FileView, line: Line): boolean {
  const above = around(file, line, 4, 0)
    .filter((near) => near !== line && !near.directive)
    .map(({ code }) => code);
  const last = above.at(-1) === '{' ? `${above.at(-2) ?? ''} {` : (above.at(-1) ?? '');
  return FUNCTION_START.test(last.slice(0, 400));
}

/** A whole function on one line, for the target alone. */
function isShortStub({ code, perArchitecture, guard, reach }: Line): boolean {
  const body = /^\w[^{}]{0,300}\) ?\{ ?([^{}]{1,60}?) ?\}$/.exec(code)?.[1];
  return (
    body !== undefined &&
    perArchitecture &&
    guard !== null &&
    reach === ALWAYS &&
    GIVES_UP.test(body) &&
    !PROBE.test(code) &&
    !/^(?:if|else|for|while)\b/.test(code)
  );
}

function isStub(file: FileView, line: Line, lostWork: ReadonlyMap<number, number>): boolean {
  if (!GIVES_UP.test(line.code) || line.reach !== ALWAYS) return false;
  const near = around(file, line, 8, 6);
  const next = following(file, line, 4).find(({ directive, reach }) => !directive && reach !== NEVER);
  const indent = (of: Line): number => of.row.text.search(/\S/);
  const ends =
    next === undefined ||
    (file.kind === 'python' ? indent(next) < indent(line) : /^(\}|case |default)/.test(next.code));
  if (line.perArchitecture && line.guard !== null) {
    const alone = near
      .filter(({ guard, directive }) => guard === line.guard && !directive)
      .every(({ code, reach }) => reach === NEVER || GIVES_UP.test(code) || code.startsWith('(void)'));
    return alone && !near.some(({ code }) => PROBE.test(code.replace(/_mm\w+|__\w*SSE\w*/g, '')));
  }
  if (!opensFunction(file, line)) return false;
  return ends
    ? near.some(({ row }) => row.sign === ' ' && (lostWork.get(row.oldLine) ?? 0) >= 2)
    : next.row.sign === ' ';
}

/** For each old line, how many lines of code are lost directly after it. */
function lostRuns({ lost, before }: FileView): Map<number, number> {
  const runs = new Map<number, number>();
  let start = 0;
  lost.forEach((line, at) => {
    if (lost[at - 1]?.index !== line.index - 1) start = before[line.index - 1]?.row.oldLine ?? 0;
    runs.set(start, (runs.get(start) ?? 0) + 1);
  });
  return runs;
}

/** A function that the patch brings, under a name that the file did not have, stands in for nothing. */
function isInNewFunction(file: FileView, line: Line): boolean {
  const heading = around(file, line, 12, 0).findLast(({ row }) => /^[a-z].*\(/i.test(row.text));
  const name = /(\w+) ?\(/.exec(heading?.code.slice(0, 300) ?? '')?.[1];
  const replacesCode = file.lost.some(({ code }) => !code.startsWith('#'));
  return (
    file.whole &&
    !replacesCode &&
    heading?.row.sign === '+' &&
    !file.before.some(({ code }) => code.includes(name ?? ''))
  );
}

export const codeStubbed: Rule = (file) => {
  if (!isProgram(file.kind) || file.isTest || file.status !== 'modified') return [];
  const runs = lostRuns(file);
  const stubs = file.gained
    .filter((line) => (isStub(file, line, runs) || isShortStub(line)) && !isInNewFunction(file, line))
    .map((line) => hit('code-stubbed', line, 'This stands in for the code that did the work'));
  const work = file.lost.filter((line) => line.fate === NEVER && line.reach === ALWAYS && !line.code.startsWith('#'));
  const portable = work.some(
    ({ code }) =>
      PROBE.test(code) || /__m\d|__builtin_ia32|_FPU_|\b(in|out)[bwl] ?\(|iopl|ioperm|REG_|SYS_|__NR_/.test(code),
  );
  const [first] = work;
  const standIns = file.gained.filter(({ code }) => !code.startsWith('#'));
  // Code for one processor may be left out, unless all that the others get is to give up.
  const givesUp = standIns.some(({ code }) => /^abort|NotImplemented|^(?:todo|unimplemented)!/.test(code));
  if (first === undefined || !standIns.every(({ code }) => GIVES_UP.test(code))) return stubs;
  if (!givesUp && (work.length < 3 || portable)) return stubs;
  return [...stubs, hit('code-stubbed', first, 'A condition removes this code, with nothing in its place')];
};
