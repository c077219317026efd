// Git and GNU diff write an unusual file name as a C string. Both directions work on bytes held as Latin-1.

const LETTERS = 'abtnvfr"\\';
const BYTES = '\x07\b\t\n\v\f\r"\\';

export const QUOTED = /^"(?:[^"\\]|\\.)*"/;

export function unquote(quoted: string): string {
  return quoted
    .slice(1, -1)
    .replace(/\\([0-3][0-7]{2}|.)/g, (_all, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : (BYTES[LETTERS.indexOf(code)] ?? code),
    );
}

/** Accents stay as they are, for the reader's sake. */
export function quote(path: string): string {
  const name = Buffer.from(path).toString('latin1');
  const escaped = name.replace(/[^ !#-[\]-~\x80-\xff]/g, (byte) => {
    return `\\${LETTERS[BYTES.indexOf(byte)] ?? byte.charCodeAt(0).toString(8).padStart(3, '0')}`;
  });
  return escaped === name && !name.endsWith(' ') ? name : `"${escaped}"`;
}
