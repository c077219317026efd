import { InputError } from '../../lib/index.ts';
import type { Source } from '../../model/index.ts';
import { readAgentText } from './manifest.ts';

export const REQUIREMENTS_FILE = 'requirements.lock';

// A marker may hold no dash after a space, which pip would read as an option.
const PIN = /^[a-z0-9][\w.-]*(\[[\w,. -]+\])? *== *[\w.+!-]+( *;(?!.*\s-)[\w.'"<>=!~() -]+)?$/i;
const HASH = /\s+--hash=sha\d+:[0-9a-f]+/g;

/** The pins of requirements.lock, as pip reads them. Options, paths and addresses are refused. */
export function readRequirements(files: Source): string[] {
  const pins: string[] = [];
  const held: string[] = [];
  for (const [index, line] of `${readAgentText(files, REQUIREMENTS_FILE) ?? ''}\n`.split('\n').entries()) {
    const text = line.replace(/(^|\s)#.*/, '').trim();
    held.push(text.replace(/\\$/, ''));
    if (text.endsWith('\\')) continue;
    const whole = held.splice(0).join(' ').replace(/\s+/g, ' ').trim();
    if (whole === '') continue;
    const pin = whole.replace(HASH, '');
    if (pin.length > 1000 || !PIN.test(pin)) {
      const place = { file: REQUIREMENTS_FILE, line: index + 1 };
      throw new InputError(`"${pin.slice(0, 80)}" is not an exact pin.`, 'Write NAME==VERSION.', place);
    }
    pins.push(whole);
  }
  return pins;
}
