import { describeComparison, describeEvidence } from '../../../src-main/model/browser.ts';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CaseSettings, CaseVersion } from '../../../src-main/model/index.ts';
import type { CaseView } from '../../../src-main/workflows/cases/index.ts';
import { Card, Facts } from '../../components/layout/page.tsx';
import { Notice } from '../../components/layout/states.tsx';
import { Badge } from '../../components/text/badge.tsx';
import { humanize, plural } from '../../components/text/format.ts';
import { inScreenWords } from '../../components/text/screen-words.ts';
import { ReplaceButton } from './changes/replace-button.tsx';
import { QualificationCard } from './qualification.tsx';
import './case-summary.css';

const MOST_OPEN_LINES = 3;

const SEALS = {
  intact: { tone: 'good', text: 'Every file matches checksums.sha256.' },
  unsealed: { tone: 'neutral', text: 'This case is not sealed yet. Seal it, and any later change is noticed.' },
  mismatch: { tone: 'fault', text: 'These files differ from checksums.sha256. Restore them, or seal the case again.' },
} as const;

/** A script of many lines, as a preset's are, would push the other settings out of sight. */
function Code({ text }: { text: string }): ReactNode {
  const lines = text.trim().split('\n').length;
  if (lines <= MOST_OPEN_LINES) return <code>{text}</code>;
  return (
    <details>
      <summary>A script of {plural(lines, 'line')}</summary>
      <pre className="case-output">{text}</pre>
    </details>
  );
}

function codeFacts(items: [string, string | null | undefined][]): [string, ReactNode][] {
  return items.flatMap(([name, value]): [string, ReactNode][] => (value ? [[name, <Code text={value} />]] : []));
}

function describeSettings(settings: CaseSettings): [string, ReactNode][] {
  const { suite } = settings;
  const limits = Object.entries(settings.limits).map(([name, value]) => `${name}: ${value}`);
  return [
    ['Track', settings.track],
    ['Set', humanize(settings.set)],
    ['Architecture', settings.arch ?? "The engine's own"],
    ...codeFacts([
      ['Image', settings.image],
      ['Packages', settings.packages?.join(' ')],
      ['Dockerfile', settings.dockerfile],
      ['Dependency lock', settings.lock],
      ['Control built on', settings.source_arch],
      ["Control's image", settings.source_image ?? settings.source_packages?.join(' ') ?? settings.source_dockerfile],
      ['Preset', suite?.preset],
      ['Build', settings.build],
      ['Artifacts', settings.artifacts.join(' ')],
      ['Run', settings.run],
      ['Suite', suite?.command],
      ['Reports', suite?.reports?.join(' ')],
      ['Compare', settings.run && (settings.checker ?? settings.compare)],
      ['Tolerance', settings.tolerance?.toString()],
      ['Validator', settings.validator],
      ['Allowed', settings.allowed.join(' ')],
      ['Forbidden', settings.forbidden.join(' ')],
      ['Limits', limits.join(', ')],
    ]),
  ];
}

export function CaseSummary({
  id,
  view: { version, problems, warnings, conditions, qualification, referenceTries, evidence },
}: {
  id: string;
  view: CaseView;
}): ReactNode {
  const settings = version?.settings;
  const checked = !conditions.includes('unchecked');
  return (
    <div className="scroll" tabIndex={0}>
      <div className="stack padded">
        {settings?.title && <h2>{settings.title}</h2>}
        {settings?.description && <p>{settings.description}</p>}
        {settings !== undefined && settings.tags.length > 0 && (
          <div className="row wrap">
            {settings.tags.map((tag, index) => (
              <Badge key={index}>{tag}</Badge>
            ))}
          </div>
        )}
        {!checked && (
          <Notice>
            This version has not been run. Check it to see that it fails as it stands and passes with its reference.
          </Notice>
        )}
        {checked && problems.length === 0 && referenceTries > 0 && (
          <Notice tone="good" icon={Check}>
            It fails as it stands, and passes with its reference ({plural(referenceTries, 'try', 'tries')}).
          </Notice>
        )}
        {[...problems, ...warnings].map(({ message, output }, index) => (
          <Notice key={index} tone={index < problems.length ? 'fault' : 'warn'}>
            {inScreenWords(message)}
            {output !== undefined && <pre className="case-output">{output}</pre>}
          </Notice>
        ))}
        {version === null && (
          <div className="row">
            <ReplaceButton id={id} version={null} part="source" />
            <ReplaceButton id={id} version={null} part="reference" />
          </div>
        )}
        <QualificationCard qualification={qualification} />
        {evidence && checked && (
          <Card title="Evidence">
            <p>
              {describeEvidence(evidence)} {describeComparison(evidence)}
            </p>
          </Card>
        )}
        {settings && (
          <Card title="Settings" detail={<code>case.yaml</code>}>
            <Facts items={describeSettings(settings)} />
          </Card>
        )}
      </div>
    </div>
  );
}

export function Checksums({ version }: { version: CaseVersion }): ReactNode {
  const { tone, text } = SEALS[version.seal.status];
  const hashes = codeFacts([
    ['Case version', version.hash],
    ['Source tree', version.source.content],
    ['Reference', version.reference],
    ['Failure log', version.failureLog?.blob],
    ['Public tests', version.tests.public],
    ['Private tests', version.tests.private],
  ]);
  return (
    <div className="scroll" tabIndex={0}>
      <div className="stack padded">
        <Notice tone={tone}>
          {text}
          {version.seal.changed.length > 0 && <pre>{version.seal.changed.join('\n')}</pre>}
        </Notice>
        <Card title="SHA-256">
          <Facts items={hashes} />
        </Card>
      </div>
    </div>
  );
}
