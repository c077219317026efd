const SHA256 = /(?<![0-9a-z])[0-9a-f]{64}(?![0-9a-z])/g;

/** Compares a bundle's hash with what was pasted, such as a line of `sha256sum` or `sha256:HASH`, in either letter case. */
export function publishedHashProblems(hash: string, pasted: string): string[] {
  const [published, rival] = new Set(pasted.toLowerCase().match(SHA256));
  if (published === undefined) return ['What was given as its hash holds no SHA-256, which has 64 hexadecimal digits.'];
  if (rival !== undefined) return ["What was given as its hash holds several hashes. Give only the bundle's."];
  return published === hash ? [] : ["The bundle's hash is not the published one."];
}
