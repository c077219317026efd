import { InputError } from '../model/errors.ts';
import type { Source } from '../model/tree.ts';
import { readAgentText } from './manifest.ts';

export const REQUIREMENTS_FILE = 'requirements.lock';

// A marker may hold no dash after a space, which pip would read as an option.
const PIN = /^[a-z0-9][\w.-]*(\[[\w,. -]+\])? *== *[\w.+!-]+( *;(?!.*\s-)[\w.'"<>=!~() -]+)?$/i;
const HASH = /\s+--hash=sha\d+:[0-9a-f]+/g;

/** The pins of requirements.lock, as pip reads them. Options, paths and addresses are refused. */
export function readRequirements(files: Source): string[] {
  const pins: string[] = [];
  let held = '';
  for (const [index, line] of `${readAgentText(files, REQUIREMENTS_FILE) ?? ''}\n`.split('\n').entries()) {
    const whole = `${held} ${line.replace(/(^|\s)#.*/, '')}`.replace(/\s+/g, ' ').trim();
    held = whole.endsWith('\\') ? whole.slice(0, -1) : '';
    if (held !== '' || whole === '') continue;
    const pin = whole.replace(HASH, '');
    if (pin.length > 1000 || !PIN.test(pin)) {
      const place = { file: REQUIREMENTS_FILE, line: index + 1 };
      throw new InputError(`"${pin.slice(0, 80)}" is not an exact pin.`, 'Write NAME==VERSION.', place);
    }
    pins.push(whole);
  }
  return pins;
}
