import unpack from './unpack.sh?raw';

/**
 * Joins .sh files into one script, without their comment lines. A script travels as an argument, and the resident shell
 * reads it one byte at a time, so its size costs time. No quoted text in a file may have a line that starts with `#`.
 */
export function shellScript(...files: string[]): string {
  return files.join('').replace(/^ *#(?!!).*\n/gm, '');
}

/** Defines `unpack FOLDER`, which extracts one archive that `frame` has written to the standard input. */
export const UNPACK_FUNCTION = unpack;

/** Extracts such an archive into the folder that is its argument. */
export const UNPACK_SCRIPT = shellScript(unpack, 'unpack "$1"');
