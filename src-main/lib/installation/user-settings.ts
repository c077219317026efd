import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError, messageOf } from '../errors.ts';
import { writeAtomically } from '../files/write-atomically.ts';
import { decodeText } from '../text/text.ts';
import { settingsFolder } from './user-folders.ts';

export interface UserSettings<Value> {
  path(): string;
  read(): Value;
  write(value: Value): void;
}

/** One JSON file of the user's own settings. The schema gives the defaults, from `{}`. */
export function userSettings<Value>(name: string, schema: z.ZodType<Value>): UserSettings<Value> {
  const path = (): string => join(settingsFolder(), `${name}.json`);
  return {
    path,
    read(): Value {
      try {
        return schema.parse(existsSync(path()) ? JSON.parse(decodeText(readFileSync(path()))) : {});
      } catch (error) {
        const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
        throw new InputError(cause, 'Mend the file, or delete it to start from the defaults.', { file: path() });
      }
    },
    write(value: Value): void {
      // Some of these files hold keys.
      writeAtomically(path(), `${JSON.stringify(value, null, 2)}\n`, 0o600);
    },
  };
}
