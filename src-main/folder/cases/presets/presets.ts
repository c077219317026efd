import type { CaseSettings, SuitePreset } from '../../../model/index.ts';
import { shellScript } from '../../../sandbox/index.ts';
import ctestAddFolder from './ctest-add-folder.sh?raw';
import ctestBuild from './ctest-build.sh?raw';
import ctest from './ctest.sh?raw';
import java from './java.sh?raw';
import junitBuild from './junit-build.sh?raw';
import junit from './junit.sh?raw';
import mocha from './mocha.sh?raw';
import prove from './prove.sh?raw';
import pytest from './pytest.sh?raw';

interface Preset {
  packages: string[];
  /** The shell files of the build, and of the suite's command. */
  build?: string[];
  command: string[];
  /** Goes before the command where the tests have a folder to themselves, which the source knows nothing of. */
  ownFolder?: string;
}

/** A script becomes part of its case's settings, so changing one changes the keys of every case that uses the preset. */
const PRESETS: Record<SuitePreset, Preset> = {
  pytest: { packages: ['python3', 'python3-pytest'], command: [pytest] },
  junit: { packages: ['default-jdk-headless', 'junit5'], build: [java, junitBuild], command: [java, junit] },
  mocha: { packages: ['nodejs', 'mocha'], command: [mocha] },
  ctest: { packages: ['cmake', 'make', 'g++'], build: [ctestBuild], command: [ctest], ownFolder: ctestAddFolder },
  prove: { packages: ['perl'], command: [prove] },
};

export function packagesOfPreset(preset: SuitePreset): string[] {
  return PRESETS[preset].packages;
}

const scriptOf = (files: string[]): string => shellScript(...files).trim();

/**
 * Writes out what a case's preset supplies and the case does not say itself. The judge, the cache keys, agents and kits
 * then see plain commands. Doing it twice changes nothing, so a kit's case.yaml reads back as it was written.
 */
export function withPreset(settings: CaseSettings): CaseSettings {
  const { suite, image, dockerfile, lock, source_packages } = settings;
  if (suite?.preset === undefined) return settings;
  const { packages, build, command, ownFolder = '' } = PRESETS[suite.preset];
  const withOwn = (own: string[] = []): string[] => [...new Set([...packages, ...own])];
  return {
    ...settings,
    ...((image ?? dockerfile ?? lock) === undefined && { packages: withOwn(settings.packages) }),
    ...(source_packages !== undefined && { source_packages: withOwn(source_packages) }),
    ...(build !== undefined && { build: settings.build ?? scriptOf(build) }),
    suite: { ...suite, command: suite.command ?? scriptOf([suite.folder === undefined ? ownFolder : '', ...command]) },
  };
}
