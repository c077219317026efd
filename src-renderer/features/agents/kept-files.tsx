import { FolderOpen } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { KeptFiles } from '../../../src-main/model/index.ts';
import { useResource } from '../../app/api/resource.ts';
import { Select } from '../../components/controls/fields.tsx';
import { Empty, Loaded } from '../../components/layout/states.tsx';
import { formatBytes } from '../../components/text/format.ts';
import { LogViewer } from '../../viewers/log/log-viewer.tsx';
import { agentsApi } from './api.ts';

function Files({ files, hasMore }: KeptFiles): ReactNode {
  const [chosen, setChosen] = useState('0');
  const file = files[Number(chosen)];
  if (file === undefined) {
    return (
      <Empty icon={FolderOpen} title="The tool left no file">
        What it writes to /output and /logs is kept here.
      </Empty>
    );
  }
  const options = files.map(({ path, bytes, isCut }, at) => ({
    value: String(at),
    label: `${path} (${formatBytes(bytes)}${isCut ? ', cut' : ''})`,
  }));
  const controls = (
    <>
      <Select aria-label="Which file" value={chosen} options={options} onChange={setChosen} />
      {hasMore && <span className="muted">Only {files.length} files were kept</span>}
    </>
  );
  return <LogViewer log={file.blob} label="File" baseline={null} controls={controls} />;
}

/** What a tool left in /output and /logs. */
export function KeptFilesTab({ attempt }: { attempt: number }): ReactNode {
  const kept = useResource(agentsApi.files, { query: { attempt: String(attempt) } }, { live: false });
  return <Loaded resource={kept}>{(data) => <Files {...data} />}</Loaded>;
}
