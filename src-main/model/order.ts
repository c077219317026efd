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

/** Natural name order: `2` before `10`. Total, and the same on every machine. */
export function compareNatural(a: string, b: string): number {
  return compareText(padNumbers(a), padNumbers(b)) || compareText(a, b);
}
