import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from './badge.tsx';

/** Marks figures that are shown while newer ones are being worked out. */
export function Checking({ when }: { when: boolean | undefined }): ReactNode {
  if (!when) return null;
  return (
    <Badge
      tone="warn"
      icon={LoaderCircle}
      title="These figures may be out of date. They are replaced once the folder and the results have been read. An export always waits for that."
    >
      Being checked
    </Badge>
  );
}
