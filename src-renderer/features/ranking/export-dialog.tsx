import { useState, type ReactNode } from 'react';
import type { Place } from '../../../src-main/api/index.ts';
import type { ExportFormat } from '../../../src-main/export/index.ts';
import type { Report } from '../../../src-main/scoring/index.ts';
import { download, upload } from '../../app/api/transfer.ts';
import { Checkbox, Field, Select } from '../../components/controls/fields.tsx';
import { FormDialog } from '../../components/dialogs/form-dialog.tsx';
import { Notice } from '../../components/layout/states.tsx';
import { api } from './api.ts';

const FORMATS: Record<ExportFormat, [name: string, use: string]> = {
  csv: ['CSV', 'One row for each team and track.'],
  json: ['JSON', 'For other programs.'],
  xlsx: ['Excel workbook', 'For a spreadsheet.'],
  html: ['HTML leaderboard', 'One self-contained page, with charts.'],
  report: ['Report', 'The write-up of this edition in one page, with its tables as LaTeX and its figures as SVG.'],
  markdown: ['Markdown', 'For a README or an announcement.'],
  latex: ['LaTeX', 'Tables for a paper.'],
  'build-bench': ['Build-Bench leaderboard', 'Covers the build tracks.'],
  'build-bench-results': [
    'Build-Bench results',
    "Each result on a build track, with the team's diff unless the case is hidden from this export.",
  ],
  bundle: ['Sealed bundle', 'Facts, rules and journal, from which anyone can recompute the ranking.'],
};

const SCOPES = [
  { value: 'public', label: 'Public: fit to publish' },
  { value: 'full', label: 'Full: for organizers only' },
] as const;

interface ExportDialogProps {
  report: Report;
  /** Gets a copy of a bundle that was saved. */
  onBundle: (bundle: Place) => void;
  onClose: () => void;
}

export function ExportDialog({ report, onBundle, onClose }: ExportDialogProps): ReactNode {
  const [format, setFormat] = useState<ExportFormat>('html');
  const [track, setTrack] = useState('');
  const [scope, setScope] = useState<'public' | 'full'>('public');
  const [anonymous, setAnonymous] = useState(false);
  const save = async (): Promise<void> => {
    const file = await download(
      api.export.$post({ json: { format, scope, anonymous, set: report.set, track: track || undefined } }),
    );
    if (format === 'bundle') onBundle(await upload([{ path: file.name, file }]));
  };
  const formats = Object.entries(FORMATS).map(([value, [label]]) => ({ value: value as ExportFormat, label }));
  const tracks = [
    { value: '', label: 'All tracks' },
    ...report.tracks.map(({ id, name }) => ({ value: id, label: name ?? id })),
  ];
  const isProvisional = report.tracks.some(({ id, provisional }) => provisional && (track === '' || id === track));
  return (
    <FormDialog title={`Export the ranking of the ${report.set} set`} action="Export" onSubmit={save} onClose={onClose}>
      <Field label="Format" hint={FORMATS[format][1]}>
        <Select value={format} options={formats} onChange={setFormat} />
      </Field>
      <Field label="Tracks">
        <Select value={track} options={tracks} onChange={setTrack} />
      </Field>
      <Field label="Contents" hint={scope === 'public' ? 'Names no hidden case.' : 'May name hidden cases.'}>
        <Select value={scope} options={SCOPES} onChange={setScope} />
      </Field>
      <Checkbox label="Make the teams anonymous" value={anonymous} onChange={setAnonymous} />
      {isProvisional && <Notice tone="warn">This ranking is provisional, and may still change.</Notice>}
    </FormDialog>
  );
}
