/** By code unit, so that the order never depends on a locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

function padNumbers(name: string): string {
  return name.toLowerCase().replace(/\d+/g, (digits) => {
    const number = digits.replace(/^0+/, '');
    return String(number.length).padStart(4, '0') + number;
  });
}

// The names of the same few cases and teams are compared over and over.
const MOST_SORT_KEYS = 20_000;
const sortKeys = new Map<string, string>();

function sortKeyOf(name: string): string {
  let key = sortKeys.get(name);
  if (key === undefined) {
    if (sortKeys.size >= MOST_SORT_KEYS) sortKeys.clear();
    sortKeys.set(name, (key = padNumbers(name)));
  }
  return key;
}

/** Natural name order: `2` before `10`. Total, and the same on every machine. */
export function compareNatural(a: string, b: string): number {
  return compareText(sortKeyOf(a), sortKeyOf(b)) || compareText(a, b);
}
