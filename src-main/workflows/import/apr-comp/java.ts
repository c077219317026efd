import type { Tree } from '../../../model/index.ts';
import { underFolder } from '../../../sandbox/index.ts';
import type { ImportJob, WrittenCase } from '../plan.ts';
import { subtree } from '../tarball.ts';
import type { Task } from './task.ts';

const TEST_FOLDER = 'src/test/java';
const JAVA_RELEASE = /<maven\.compiler\.(?:release|source)>\s*(?:1\.)?(\d+)\s*</;
const JAVAC =
  'rm -rf target/classes && javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -g -encoding UTF-8 -d target/classes';

/**
 * The `src` of an autocode-java task is Maven's, where that of other tasks is the program's own folder. Tools name their
 * files from the folder above it, so the program starts there. Its pom.xml is kept for tools that read it.
 */
export function inMavenLayout(task: Task): Task {
  if (!task.isApart || !task.source_file.startsWith('main/java/')) return task;
  const pom = task.folder.filter(({ path }) => path === 'pom.xml');
  return { ...task, source_file: `src/${task.source_file}`, program: [...pom, ...underFolder('src', task.program)] };
}

/** The image's Java is newer than the task's, and a patch that needs the newer one does not compile in the benchmark. */
function buildFor({ program }: Task, { blobs }: ImportJob): WrittenCase {
  const pom = program.find(({ path }) => path === 'pom.xml');
  const release = pom?.kind === 'file' ? JAVA_RELEASE.exec(blobs.read(pom.blob).toString())?.[1] : undefined;
  return release === undefined ? {} : { build: `${JAVAC} --release ${release} $(find src/main/java -name '*.java')` };
}

/** The junit preset tests such a task, since it depends on nothing but JUnit. */
export function javaSettings(task: Task, job: ImportJob, suite_seconds: number): WrittenCase {
  return {
    ...(job.image !== undefined && { image: job.image }),
    ...buildFor(task, job),
    suite: { preset: 'junit', folder: TEST_FOLDER },
    forbidden: ['src/test/**'],
    limits: { suite_seconds },
  };
}

/** The public tests leave the source, or they would run again with the private ones. */
export function javaTests(task: Task): { tests: Tree; moved: Tree } {
  const filesOf = (tree: Tree): Tree => subtree(tree, TEST_FOLDER).filter(({ kind }) => kind === 'file');
  const [open, hidden] = [filesOf(task.program), filesOf(subtree(task.folder, 'private-tests'))];
  return {
    tests: [...underFolder('public', open), ...underFolder('private', hidden)],
    moved: task.program.filter(({ path }) => `${path}/`.startsWith('src/test/')),
  };
}
