import { patchcourt } from '../../support/cli.ts';

const QUESTIONS = [
  ['results'],
  ['rank'],
  ['triage', 'list', '--all'],
  ['triage', 'journal'],
  ['entry', 'list'],
  ['appeal', 'list'],
];

export async function succeed(...args: string[]) {
  const ended = await patchcourt(...args);
  if (ended.status !== 0) throw new Error(`patchcourt ${args.join(' ')} exited with ${ended.status}: ${ended.stderr}`);
  return ended;
}

/** What the commands that only read say of a folder. */
export async function answersOf(folder: string) {
  const answers: Record<string, unknown> = {};
  for (const question of QUESTIONS) answers[question.join(' ')] = (await succeed(...question, folder, '--json')).json();
  return answers;
}
