import { Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { perform } from '../../app/api/action.ts';
import { IconButton } from '../controls/button.tsx';
import { toast } from '../dialogs/toast.tsx';
import { shortHash } from './format.ts';

export function copyHash(hash: string, what: string): void {
  perform(() => navigator.clipboard.writeText(hash).then(() => toast(`Copied ${what}.`)));
}

/** A hash that has to be passed on. However it is shown, all of it is copied. */
export function CopyableHash({
  hash,
  what,
  short = false,
}: {
  hash: string;
  what: string;
  short?: boolean;
}): ReactNode {
  return (
    <span className="row hash">
      <code title={hash}>{short ? shortHash(hash) : hash}</code>
      <IconButton icon={Copy} label={`Copy ${what}`} onClick={() => copyHash(hash, what)} />
    </span>
  );
}
