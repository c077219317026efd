/** What follows the last slash. Unlike Node's `basename`, it is empty for `folder/`. */
export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
