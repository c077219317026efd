import type { Artifact, Attempt, PatchFacts, UsageFigure } from '../../../src-main/model/index.ts';
import { useResource } from '../../app/api/resource.ts';
import { Card, Facts } from '../../components/layout/page.tsx';
import { PlainTable } from '../../components/tables/plain-table.tsx';
import type { Column } from '../../components/tables/table.tsx';
import {
  formatBytes,
  formatCount,
  formatSeconds,
  formatTime,
  formatUsd,
  shortHash,
} from '../../components/text/format.ts';
import { attemptsApi } from './api.ts';
import type { ReactNode } from 'react';

type Format = (value: number | null) => string;
type Figure = [name: string, value: number | null, format: Format, method: string | null];

const USAGE: [UsageFigure, string, Format][] = [
  ['responseSeconds', 'Response time', formatSeconds],
  ['agentSeconds', 'Wall time', formatSeconds],
  ['cpuSeconds', 'CPU time', formatSeconds],
  ['peakMemoryBytes', 'Peak memory', formatBytes],
  ['gpuSeconds', 'GPU time', formatSeconds],
  ['tokens', 'Tokens', formatCount],
  ['costUsd', 'Cost', formatUsd],
  ['modelCalls', 'Model calls', formatCount],
  ['toolCalls', 'Tool calls', formatCount],
  ['retries', 'Retries', formatCount],
  ['feedbackBuilds', 'Feedback builds', formatCount],
];

const FIGURE_COLUMNS: Column<Figure>[] = [
  { title: 'Figure', width: 160, cell: ([name]) => name },
  { title: 'Value', width: 90, align: 'right', cell: ([, value, format]) => format(value) },
  {
    title: 'Method',
    cell: ([, value, , method]) => <span className="muted">{value === null ? 'Not measured' : method}</span>,
  },
];

const ARTIFACT_COLUMNS: Column<Omit<Artifact, 'members' | 'symbols'>>[] = [
  { title: 'Path', cell: ({ path }) => <code>{path}</code> },
  { title: 'Architecture', cell: (artifact) => artifact.architectures.join(', ') || artifact.declaredArchitecture },
  { title: 'Size', align: 'right', cell: ({ bytes }) => formatBytes(bytes) },
];

function figuresOfPatch({ build, suites, applied }: PatchFacts): Figure[] {
  const help = [build?.compilerCache && 'a compiler cache', build?.nativeCompilers && 'native compilers'].filter(
    Boolean,
  );
  const wallTime = help.length > 0 ? `Wall time, helped by ${help.join(' and ')}` : 'Wall time';
  return [
    ['Build time', build?.seconds ?? null, formatSeconds, wallTime],
    ['Build CPU time', build?.cpuSeconds ?? null, formatSeconds, build?.method ?? null],
    ['Build peak memory', build?.peakMemoryBytes ?? null, formatBytes, build?.method ?? null],
    ['Public tests', suites.public?.seconds ?? null, formatSeconds, 'Wall time, summed'],
    ['Private tests', suites.private?.seconds ?? null, formatSeconds, 'Wall time, summed'],
    ['Patch size', applied && applied.linesAdded + applied.linesRemoved, formatCount, 'Lines added plus removed'],
  ];
}

function compilersOf(patch: PatchFacts | undefined): [string, ReactNode][] {
  const { nativeCompilers, whyEmulated } = patch?.build ?? {};
  if (nativeCompilers) return [['Compilers', 'Native, where they are proven to give the same code']];
  return whyEmulated === undefined ? [] : [['Compilers', `Emulated. ${whyEmulated}`]];
}

function FigureCard({ title, detail, figures }: { title: string; detail?: string; figures: Figure[] }): ReactNode {
  return (
    <Card title={title} detail={detail} flush>
      <PlainTable label={title} columns={FIGURE_COLUMNS} rows={figures} rowKey={([name]) => name} />
    </Card>
  );
}

export function ResourcesTab({ attempt, index }: { attempt: Attempt; index: number }): ReactNode {
  const { usage, venue, patches } = attempt.facts;
  const patch = patches[index];
  const request = { param: { id: String(attempt.id) }, query: { patch: String(index) } };
  const artifacts = useResource(attemptsApi[':id'].artifacts, request, { live: false }).data ?? [];
  const used = USAGE.map(([key, name, format]): Figure => [name, usage[key], format, usage.methods[key] ?? null]);
  const place: [string, ReactNode][] = venue
    ? [
        ['Runner', venue.engine === venue.runner ? venue.runner : `${venue.runner} (${venue.engine})`],
        ['Architecture', `${venue.arch}, ${venue.emulated ? 'emulated' : 'native'}`],
        ...compilersOf(patch),
        ['Image', <code title={venue.image}>{venue.image.replace(/[0-9a-f]{64}/, shortHash)}</code>],
      ]
    : [];
  return (
    <div className="scroll" tabIndex={0}>
      <div className="stack padded">
        {used.some(([, value]) => value !== null) && <FigureCard title="Agent" figures={used} />}
        {patch && (
          <FigureCard
            title={patch.name}
            detail={patch.reused ? 'From an earlier build of an equal tree' : undefined}
            figures={figuresOfPatch(patch)}
          />
        )}
        {artifacts.length > 0 && (
          <Card title="Artifacts" flush>
            <PlainTable label="Artifacts" columns={ARTIFACT_COLUMNS} rows={artifacts} rowKey={({ path }) => path} />
          </Card>
        )}
        <Card title="Where it ran">
          <Facts
            items={[
              ...place,
              ['Finished', formatTime(attempt.finishedAt)],
              ['Case version', <code title={attempt.caseVersion}>{shortHash(attempt.caseVersion)}</code>],
              ['Entry version', <code title={attempt.entryVersion}>{shortHash(attempt.entryVersion)}</code>],
            ]}
          />
        </Card>
      </div>
    </div>
  );
}
