// An item of `packages` is a relation as in Build-Depends: a name, or alternatives such as `gawk | mawk (>= 1.3)`.

// Debian's rule for names, less a final minus, which apt reads as "remove".
const ALTERNATIVE = /^([a-z0-9][a-z0-9+.-]*[a-z0-9+])(?: \((?:<<|<=|=|>=|>>) [A-Za-z0-9.+~:-]+\))?$/;

/** Splits at commas and at the spaces between relations, and spells each relation in one way. */
export function splitRelations(text: string): string[] {
  return text
    .replace(/\s+/g, ' ')
    .replace(/ ?\| ?/g, '|')
    .replace(/ ?\( ?([<=>]{1,2}) ?([^ ()]{1,200}) ?\)/g, '($1$2)')
    .split(/[ ,]/)
    .filter((relation) => relation !== '')
    .map((relation) => relation.replaceAll('|', ' | ').replace(/\(([<=>]+)/g, ' ($1 '));
}

/** The names of a relation's alternatives, or null if it is no relation. A relation holds no quote and no comma. */
export function namesInRelation(relation: string): string[] | null {
  const names = relation.split(' | ').map((alternative) => ALTERNATIVE.exec(alternative)?.[1]);
  return names.every((name) => name !== undefined) ? names : null;
}
