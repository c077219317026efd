import { UID } from './confinement.ts';

export const ACCOUNT_FILES = ['passwd', 'group'] as const;

/** The texts of /etc/passwd and /etc/group. A file that the image lacks is empty. */
export type AccountFiles = Record<(typeof ACCOUNT_FILES)[number], string>;

/** The sandbox's user, and the files that are mounted over the image's own so that `getpwuid` finds that user. */
export interface Account {
  name: string;
  files: AccountFiles;
}

const SHELL = '/bin/sh';

/** Replaces the record of `UID`, keeping its name. `rest` is what follows the name and the password. */
function withRecord(text: string, ofRoot: string, rest: string): { name: string; text: string } {
  const records = (text.trim() === '' ? [ofRoot] : text.trim().split('\n')).map((line) => line.split(':'));
  const own = records.find(([, , id]) => id === String(UID));
  // Some distributions give `nobody` another id.
  const name = own?.[0] ?? (records.some(([taken]) => taken === 'nobody') ? 'patchcourt' : 'nobody');
  const others = records.filter(([, , id]) => id !== String(UID)).map((fields) => fields.join(':'));
  return { name, text: [...others, `${name}:x:${rest}`, ''].join('\n') };
}

/** An image's `nobody` has no home and no shell, and some images have no such user at all. */
export function accountIn({ passwd, group }: AccountFiles): Account {
  const user = withRecord(passwd, `root:x:0:0:root:/root:${SHELL}`, `${UID}:${UID}::/tmp:${SHELL}`);
  return { name: user.name, files: { passwd: user.text, group: withRecord(group, 'root:x:0:', `${UID}:`).text } };
}

/** What a login would set. */
export function loginVariables(name: string): Record<string, string> {
  return { USER: name, LOGNAME: name, SHELL };
}
