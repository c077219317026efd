import type { ImportKind, ImportOptions } from '../../../src-main/workflows/import/index.ts';

/** The options that are typed or picked from a list. */
export type TextOption = Exclude<keyof ImportOptions, 'repos' | 'network'>;

interface KindText {
  title: string;
  about: string;
  drop: string;
  hint: string;
  pick: 'file' | 'files' | 'folder' | 'file-or-folder';
  options: TextOption[];
}

const OF_CASES = ['set', 'track', 'tags', 'prefix', 'image'] as const;

export const KINDS: Record<ImportKind, KindText> = {
  'apr-comp': {
    title: 'APR-COMP benchmark',
    about: "Each task becomes a case with its tests and its reference. Tools' patches become entries.",
    drop: "Drop the benchmark's folder",
    hint: 'The one with meta-data.json',
    pick: 'folder',
    options: [...OF_CASES],
  },
  'build-bench': {
    title: 'Build-Bench cases',
    about: 'Each package is verified and unpacked, and becomes a case with its failure log.',
    drop: 'Drop a case or a folder of cases',
    hint: 'A case has manifest.json or case.json',
    pick: 'folder',
    options: [...OF_CASES],
  },
  debian: {
    title: 'Debian source package',
    about: 'The package becomes a case. Take one of its patches out to break it and to have a reference.',
    drop: 'Drop the .dsc with its tarballs',
    hint: 'All of its files at once, or their folder',
    pick: 'files',
    options: ['arch', 'sourceArch', 'withoutPatch', 'id', ...OF_CASES],
  },
  patches: {
    title: 'Patches',
    about: "Ready-made diffs become teams' entries.",
    drop: 'Drop a folder or a zip of diffs',
    hint: 'TEAM/CASE/NAME.diff, or CASE.diff for one team',
    pick: 'file-or-folder',
    options: ['team', 'prefix'],
  },
  predictions: {
    title: 'SWE-bench predictions',
    about: 'Each model becomes a team, and each instance names a case.',
    drop: 'Drop a file of predictions',
    hint: 'JSON Lines, or a JSON list or map',
    pick: 'file',
    options: ['team', 'prefix'],
  },
};
