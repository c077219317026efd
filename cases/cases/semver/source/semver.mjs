function parse(version) {
  const [, release, prerelease] = /^(\d+\.\d+\.\d+)(?:-([\w.-]+))?$/.exec(version);
  return { release: release.split('.'), prerelease: prerelease?.split('.') };
}

function compareIdentifiers(a, b) {
  return a < b ? -1 : a > b ? 1 : 0;
}

function compareLists(a, b) {
  for (let index = 0; index < Math.min(a.length, b.length); index++) {
    const order = compareIdentifiers(a[index], b[index]);
    if (order !== 0) return order;
  }
  return Math.sign(a.length - b.length);
}

/** -1 if `left` is the older version, 1 if it is the newer one, and 0 if they are equal. */
export function compareVersions(left, right) {
  const [a, b] = [parse(left), parse(right)];
  const order = compareLists(a.release, b.release);
  if (order !== 0) return order;
  if (a.prerelease && b.prerelease) return compareLists(a.prerelease, b.prerelease);
  return a.prerelease ? -1 : b.prerelease ? 1 : 0;
}
