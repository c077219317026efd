/** Each word keeps the spaces or marks that follow it. */
const wordsOf = (name: string): string[] => name.split(/(?<=[\s\-_./])(?![\s\-_./])/);

function joinKept(words: readonly string[], dropped: ReadonlySet<number>): string {
  return words
    .map((word, at) => (dropped.has(at) ? '…' : word))
    .join('')
    .replaceAll(/[\s\-_./]*…+/g, '…');
}

/** For each start of a name, the words that follow that start in any of the names. */
function nextWordsOf(names: readonly string[]): Map<string, Set<string>> {
  const nextWords = new Map<string, Set<string>>();
  for (const name of names) {
    let start = '';
    for (const word of wordsOf(name)) {
      nextWords.set(start, (nextWords.get(start) ?? new Set<string>()).add(word));
      start += word;
    }
  }
  return nextWords;
}

/**
 * Shortens names that are shown side by side. A cut at the end would make `university-of-x-lab` and
 * `university-of-y-lab` look alike, so the words that tell two names apart stay, even if they exceed `letters`.
 */
export function nameShortener(names: readonly string[], letters: number): (name: string) => string {
  const nextWords = nextWordsOf(names.filter(({ length }) => length > letters));
  return (name) => {
    if (name.length <= letters) return name;
    const words = wordsOf(name);
    const places = [...words.keys()];
    const needed = places.filter((at) => (nextWords.get(words.slice(0, at).join(''))?.size ?? 0) > 1);
    const [first = 0] = needed;
    // The start that every name shares goes first, and then words go from the end.
    const dropped = new Set(places.slice(0, first));
    for (const at of places.slice(first + 1).toReversed()) {
      if (joinKept(words, dropped).length > letters && !needed.includes(at)) dropped.add(at);
    }
    return joinKept(words, dropped);
  };
}
