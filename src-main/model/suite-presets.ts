/** The test runners whose commands Patchcourt supplies; see folder/cases/presets. */
export const SUITE_PRESETS = ['pytest', 'junit', 'mocha', 'ctest', 'prove'] as const;
export type SuitePreset = (typeof SUITE_PRESETS)[number];
