import { packagesOfPreset } from '../../../folder/index.ts';
import type { TreeFile } from '../../../model/index.ts';
import { caseFile, type ImportJob, type WrittenCase } from '../plan.ts';
import type { TaskFolder } from './task.ts';

/** The keys of meta-data.json that hold nothing private, and that stay true of the imported case. */
const TOLD_KEYS = [
  'bug_type',
  'binary_path',
  'build_system',
  'java_version',
  'source_directory',
  'class_directory',
  'test_directory',
  'test_class_directory',
];

/** Cerberus's name for the benchmark shows only in the source's path, /experiment/BENCHMARK/SUBJECT/BUG_ID/src. */
function benchmarkOf({ src }: TaskFolder): string | undefined {
  return /^\/experiment\/(\w[\w.-]*)\//.exec(src?.root_abspath ?? '')?.[1];
}

/**
 * The packages with which a managed agent can build and test the case. Agents run on the engine's own architecture, so
 * those for 32-bit x86 are left out. Of an image that the organizer named, nothing is known.
 */
export function toolchainOf({ image, packages = [], suite }: WrittenCase): string[] {
  const preset = typeof suite === 'object' && image === undefined ? suite.preset : undefined;
  return [...(preset === undefined ? [] : packagesOfPreset(preset)), ...packages].filter(
    (name) => !/-(multilib|i386)$/.test(name),
  );
}

/** The task's case.yaml, with what Cerberus tells a tool about the task. */
export function taskCaseFile(job: ImportJob, task: TaskFolder, sourceFiles: string[], settings: WrittenCase): TreeFile {
  const { subject, bug_id, language, line_numbers, row } = task;
  const more = TOLD_KEYS.flatMap((key): [string, string][] => {
    const value = row[key];
    return (typeof value === 'string' && value.trim() !== '') || typeof value === 'number' ? [[key, `${value}`]] : [];
  });
  const meta_data: WrittenCase['meta_data'] = {
    benchmark: benchmarkOf(task),
    subject,
    bug_id,
    ...(language !== '' && { language }),
    ...(sourceFiles.length > 0 && { source_file: sourceFiles }),
    ...(line_numbers.length > 0 && { line_numbers }),
    ...settings.meta_data,
    ...(more.length > 0 && { more: Object.fromEntries(more) }),
  };
  const tags = ['apr-comp', language].filter((tag) => tag !== '');
  return caseFile(job, { title: `${subject} ${bug_id}`, tags, ...settings, meta_data });
}
