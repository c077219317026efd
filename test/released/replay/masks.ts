// A value that varies gives way to a mark of its type, in the recording and in each replay alike.

function mapFields(answer: unknown, change: (key: string, value: unknown) => unknown) {
  return JSON.parse(JSON.stringify(answer), change);
}

/** Marks these fields, wherever they are in an answer. */
export const typesOf =
  (...keys: string[]) =>
  (answer: unknown) =>
    mapFields(answer, (key, value) => (keys.includes(key) && value !== null ? `<${typeof value}>` : value));

/** What is measured, as against what is set. */
const MEASURED = /^(seconds|build_seconds|cpu_seconds|peak_memory_bytes)$/;

export const maskMeasured = (key: string, value: unknown) =>
  MEASURED.test(key) && typeof value === 'number' ? '<number>' : value;

/** Each later version has its own number and protocol, and so tells of a drift from an older freeze. */
export function maskEvaluator(answer: unknown) {
  return mapFields(answer, (key, value) => {
    if (key === 'drift' && Array.isArray(value)) return value.filter((item) => !/^The evaluator /.test(item));
    if (key === 'evaluatorDiffers') return `<${typeof value}>`;
    if (typeof value !== 'string') return key === 'evaluator' ? typesOf('version', 'protocol')(value) : value;
    if (key === 'evaluator' || key === 'protocol_version') return '<string>';
    return value.replace(/Patchcourt \S+, protocol \w+/, 'Patchcourt <version>, protocol <protocol>');
  });
}

/** What each check finds, and what it could try, differs from machine to machine. Not every engine's disk can be seen. */
export function maskDiagnoses(diagnoses: { id: string; cure?: unknown }[]) {
  const seen = diagnoses.filter(({ id }) => id !== 'engine-disk');
  return mapFields(typesOf('status', 'detail')(seen), (key, value) => {
    if (key === 'facts' || key === 'tried') return undefined;
    return key === 'cure' && (value === null || typeof value === 'string') ? '<string or null>' : value;
  });
}

/** A reviewer's address has the port on which `serve` listened last. */
export const maskAddress = (juror: { address: string }) => ({
  ...juror,
  address: juror.address.replace(/:\d+\//, ':<port>/'),
});

/** Marks every value, and keeps the fields and the lengths of lists. */
export const onlyTypes = (answer: unknown) =>
  mapFields(answer, (_key, value) => (typeof value === 'object' ? value : `<${typeof value}>`));

const SOUND_SEARCHES = {
  'rebuttal suggest': () => [],
  'POST rebuttal/suggest': ({ result }) => typesOf('inputsTried')({ result: { ...result, ids: [] } }),
};

/**
 * A release's answers, with its wrong results corrected. 1.0.0 suggested an input outside the range of the case's tests,
 * which may kill a right patch, and tried 30 inputs where that range has three. The same request must now suggest
 * nothing. An empty list shows no fields, so the wide search that follows it must give the recorded fields and types.
 */
export function corrected(version: string, pinned: Record<string, { status: number; answer }>) {
  const steps = { ...pinned };
  for (const [name, correct] of Object.entries(SOUND_SEARCHES)) {
    if (version !== '1.0.0' || !(name in pinned)) continue;
    const { status, answer } = pinned[name];
    steps[name] = { status, answer: correct(answer) };
    steps[`${name} #2`] = { status, answer: onlyTypes(answer) };
  }
  // The store now also holds a list of each submitted version's patches, and the release's competition has one version.
  if (version === '1.0.0' && 'backup' in pinned)
    steps.backup = { ...pinned.backup, answer: { ...pinned.backup.answer, files: pinned.backup.answer.files + 1 } };
  return steps;
}
