import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../components/controls/button.tsx';
import { DropZone } from '../../components/controls/drop-zone.tsx';
import { Checkbox } from '../../components/controls/fields.tsx';
import { setCloning, useImport } from './store.ts';

/** For a benchmark whose tasks clone their source. */
export function ClonesFields(): ReactNode {
  const { repos, network } = useImport(({ cloning }) => cloning);
  return (
    <>
      {repos === null ? (
        <DropZone
          label="The folder of clones"
          hint="Choose it with the button. A dropped folder loses its history, unless the clones are bare."
          pick="folder"
          onPlace={(place) => setCloning({ repos: place })}
        />
      ) : (
        <div className="row">
          <span className="truncate">Clones from {repos.name}</span>
          <span className="spacer" />
          <Button icon={X} onClick={() => void setCloning({ repos: null })}>
            Remove
          </Button>
        </div>
      )}
      <Checkbox
        label="Let the set-ups reach the network"
        value={network}
        onChange={(allowed) => void setCloning({ network: allowed })}
      />
      <p className="muted">A set-up is the benchmark's own code, run once in a container. Judging stays offline.</p>
    </>
  );
}
