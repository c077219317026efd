import { useState, type ReactNode } from 'react';
import { useResource } from '../../app/api/resource.ts';
import { useParams } from '../../app/navigation/router.ts';
import { Select } from '../../components/controls/fields.tsx';
import { Loading, Notice } from '../../components/layout/states.tsx';
import { LogViewer } from '../../viewers/log/log-viewer.tsx';
import { casesApi } from './store.ts';

/** Stands in for the list of cases while the folder is first read, which large failure logs make slow. */
export function LogsBeingStored(): ReactNode {
  const logs = useResource(casesApi['logs-being-stored'], {}).data ?? [];
  const [chosen, setChosen] = useState(useParams().case);
  const shown = logs.find((each) => each.case === chosen) ?? logs[0];
  if (shown === undefined) return <Loading />;
  const options = logs.map((each) => ({ value: each.case, label: each.case }));
  return (
    <>
      <Notice>The cases appear once their large failure logs are stored. You can read those logs meanwhile.</Notice>
      <LogViewer
        log={shown.log}
        label="Failure log"
        controls={<Select aria-label="Case" value={shown.case} options={options} onChange={setChosen} />}
      />
    </>
  );
}
