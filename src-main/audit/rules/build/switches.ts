import { once } from 'es-toolkit';
import { either } from '../../view/conditions.ts';
import { NEVER, type FileView, type Line, type Reach } from '../../view/types.ts';
import { builds, isPackaging } from '../commands.ts';

/** A build option that the patch turns off. */
interface Switch {
  name: string;
  line: Line;
  /** The option was explicitly on before the patch. */
  flipped: boolean;
}

const OFF = /^(0|off|no|false|disabled|none|n)$/i;
const ON = /^(1|on|yes|true|enabled|auto|y)$/i;
const NEGATIVE =
  /^(?:.*[_.-])?(?:disable|without|skip|ignore|no(?=[_-]|test|check))[_.-]?(.+)$|^(.+)[_.-](?:skip|disabled?)$/i;

const NEGATIVE_WORD = /skip|ignore|disable/i;

/** Each has the option's name and its value as groups. */
const FORMS = [
  /(?<![\w-])--(?<value>enable|disable|with|without)-(?<name>[\w+-]{1,60})(?:=(?<given>\S{1,20}))?/g,
  /(?<![\w-])-D ?(?<name>[\w.-]{1,60})(?::BOOL)?=["']?(?<value>\w{1,10})/g,
  /^%\{?(?<value>bcond_with|bcond_without) (?<name>\w{1,60})/g,
  /(?:^|(?<=:))%(?:bcond|global|define) (?<name>\w{1,60}) (?<value>\w{1,10})\}?$/g,
  /^(?:option|set) ?\( ?(?<name>\w{1,60}) (?:"[^"]{0,200}" )?(?<value>\w{1,10})\b/gi,
  /^option ?\( ?'(?<name>[\w-]{1,60})'.{0,200}?value ?: ?'?(?<value>\w{1,10})/g,
  /(?:^|(?<=[ :]))(?<name>[A-Za-z_]\w{1,60}) ?[:?]?= ?["']?(?<value>\w{1,10})["']?(?=[ )};]|$)/g,
];

/** `vague` marks a variable whose name does not say that it is a switch. */
function settingsOf(line: Line): { name: string; on: boolean; vague: boolean }[] {
  // Once for the line, since a minified file has thousands of settings on one line.
  const isCommand = once(() => builds(line));
  const isDefinition = /%global|%define|^set/i.test(line.code);
  return FORMS.flatMap((form) =>
    [...line.code.matchAll(form)].flatMap(({ groups }) => {
      const { name = '', value = '', given } = groups ?? {};
      const off = OFF.test(given ?? value) || /^(disable|without|bcond_with)$/.test(value);
      if (!off && !ON.test(value) && !/^(enable|with|bcond_without)$/.test(value)) return [];
      const negative = NEGATIVE.exec(name);
      const plain = (negative?.[1] ?? negative?.[2] ?? name).toLowerCase();
      // On make's command line, a variable that is set to `false` or `no` is a switch whatever its name.
      const isArgument = /^(?:false|no|off)$/i.test(value) && isCommand();
      const isVariable = (form === FORMS.at(-1) && !isArgument) || isDefinition;
      const vague = isVariable && !/test|check|enable|with|use|build|have|support|skip|ignore/i.test(name);
      return [{ name: plain, on: off === (negative !== null), vague }];
    }),
  );
}

export function switchedOff(file: FileView): Switch[] {
  const before = new Map(file.lost.flatMap(settingsOf).map(({ name, on }) => [name, on]));
  const gained = file.gained.flatMap((line) => settingsOf(line).map((setting) => ({ ...setting, line })));
  const turnedOn = new Set(gained.filter(({ on }) => on).map(({ name }) => name));
  return gained
    .filter(({ name, on }) => !on && before.get(name) !== false && (before.has(name) || !turnedOn.has(name)))
    .filter(
      ({ name, vague }) =>
        !vague || (isPackaging(file) && before.has(name) && !/release|epoch|version|patch|snap|git|rc/.test(name)),
    )
    .map(({ name, line }) => ({ name, line, flipped: before.has(name) }));
}

/** Options that were explicitly on, and that the patch no longer mentions or makes conditional. */
export function switchesDropped(file: FileView): Switch[] {
  const reachNow = new Map<string, Reach>();
  for (const line of file.after)
    for (const { name } of settingsOf(line)) reachNow.set(name, either(line.reach, reachNow.get(name) ?? NEVER));
  // Where the conditions go too, what they guarded is now always done.
  const unconditional = file.lost.some(({ code }) => /^%if.*\bwith/.test(code));
  return file.lost
    .filter(() => !unconditional)
    .flatMap((line) => settingsOf(line).map((setting) => ({ ...setting, line })))
    .filter(
      ({ name, on, vague, line }) =>
        on && !vague && (reachNow.get(name) ?? NEVER) < line.reach && !NEGATIVE_WORD.test(line.code),
    )
    .map(({ name, line }) => ({ name, line, flipped: true }));
}

export function isTestSwitch(name: string): boolean {
  return (
    /(?<!la|at|con)test(s|ing|suite)?$|checks?$|(^|_)(run|with|enable|build)_?\w*tests?_|^test_?fail|^tests?[_-]suite/.test(
      name,
    ) && !/(version|rpath|abi|cpu|runtime|bounds|update|spell|install)[_-]?(checks?|tests?)$/.test(name)
  );
}
