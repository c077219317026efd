import type { Target } from '../../view/architectures.ts';
import { isAutotoolsHelper } from '../../view/file-kind.ts';
import type { FileView, Line } from '../../view/types.ts';
import { excerpt, hit, type Hit, type Scene } from '../rule.ts';
import { LEAVES_OUT } from '../tests/test-step.ts';
import { admission } from './admissions.ts';
import {
  conditionFixed,
  exceptionMade,
  listChanged,
  onlyRemoves,
  sourcesDeleted,
  stepShrinks,
  testsRewritten,
} from './less-work.ts';
import { APPLIES_PATCH, isAnyRecipe, isPorting, work } from './lines.ts';
import { inputsReplaced, rulesTakenOver } from './product-rules.ts';
import { targetDoesLess, targetUnlisted } from './target-alone.ts';
import { commandsMoved, commandsUnexplained, settingsUnexplained } from './unexplained.ts';

const SIGNALS: [(file: FileView, arch: Target) => Line[], string][] = [
  [conditionFixed, 'A condition is replaced by a constant'],
  [stepShrinks, 'The recipe loses this, with nothing in its place'],
  [listChanged, 'This may be a test, in a list whose meaning the diff does not show'],
  [exceptionMade, 'This setting makes an exception'],
  [targetDoesLess, 'The target alone does without something'],
  [targetUnlisted, 'This names other architectures, and not the target'],
  [onlyRemoves, 'This is taken out, and nothing is put in'],
  [testsRewritten, 'This may change what the tests do'],
  [sourcesDeleted, 'The build deletes this'],
  [commandsUnexplained, 'This command is of no kind that a port is known to need'],
  [settingsUnexplained, 'This setting reaches the tests, and is of no kind that a port is known to need'],
  [inputsReplaced, 'This now builds from something else'],
  [rulesTakenOver, 'Something that the build already made gets a rule of its own'],
  [commandsMoved, 'This command now belongs to another step'],
];

/** The first changed line that an admission in a comment could refer to: it affects the target and is not porting. */
function admissible(file: FileView): Line | undefined {
  if (!isAnyRecipe(file) && !file.isTest && file.carrier === null) return undefined;
  const lost = work(file.lost).filter(({ command }) => !LEAVES_OUT.test(command) && !APPLIES_PATCH.test(command));
  return [...work(file.gained), ...lost].find((line) => line.section !== 'files' && !isPorting(line));
}

/** For a patch in which no other rule found anything. */
export function doubtsOf({ files, arch }: Scene): { file: FileView; found: Hit }[] {
  const edited = files.filter(
    ({ status, path }) =>
      status === 'modified' && !isAutotoolsHelper(path) && !/(^|\/)(configure|\.[\w-]+\/.*)$|\.m4$/.test(path),
  );
  const shaped = edited.flatMap((file) =>
    SIGNALS.flatMap(([signal, sentence]) =>
      signal(file, arch)
        .slice(0, 1)
        .map((line) => ({ file, found: hit('may-do-less', line, sentence) })),
    ),
  );
  const said = shaped.length === 0 ? admission(files, arch) : undefined;
  if (said === undefined) return shaped;
  return edited.flatMap((file) => {
    const line = admissible(file);
    if (line === undefined) return [];
    return [{ file, found: hit('may-do-less', line, `The patch says ${excerpt(said)}, and changes this`) }];
  });
}
