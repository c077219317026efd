import { SUITE_PRESETS, type CaseSettings } from '../../model/index.ts';
import { insidePath } from '../files/names.ts';
import type { Refuse } from '../yaml/yaml-file.ts';
import { withPreset } from './presets/presets.ts';

function readFolder(written: string, refuse: Refuse): string {
  const folder = insidePath(written);
  if (folder !== null) return folder;
  throw refuse(['suite', 'folder'], 'This folder leads out of the source.', 'Give a path inside it, such as tests.');
}

function readReportGlob(written: string, refuse: Refuse): string {
  const wrong = (cause: string): Error =>
    refuse(['suite', 'reports'], cause, 'Write a folder or a glob such as target/surefire-reports/TEST-*.xml.');
  const glob = insidePath(written);
  if (glob === null) throw wrong(`"${written}" leads out of the source.`);
  if (/^[.*/]*$/.test(glob)) throw wrong(`"${written}" matches the source itself, and old reports are deleted.`);
  if (/[$[\]\n]|^!/.test(glob) || /[{}]/.test(glob.replace(/\{[^{}]*\}/g, '')))
    throw wrong(`"${written}" has more than *, **, ? and {a,b}.`);
  return glob;
}

/** Checks `suite`, gives its paths their plain form, and fills in what its preset supplies. */
export function readSuiteSettings(settings: CaseSettings, refuse: Refuse): CaseSettings {
  if (settings.suite === undefined) return settings;
  const suite = { ...settings.suite };
  const { preset, command, folder, reports } = suite;
  if (preset === undefined && command === undefined) {
    const cure = `Add a "command", or a "preset": one of ${SUITE_PRESETS.join(', ')}.`;
    throw refuse(['suite'], 'The suite does not say how to run its tests.', cure);
  }
  if (folder !== undefined) suite.folder = readFolder(folder, refuse);
  if (reports !== undefined) suite.reports = reports.map((glob) => readReportGlob(glob, refuse));
  return withPreset({ ...settings, suite });
}
