import { Replace } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Place } from '../../../../src-main/api/index.ts';
import { call } from '../../../app/api/client.ts';
import { Button } from '../../../components/controls/button.tsx';
import { FormDialog } from '../../../components/dialogs/form-dialog.tsx';
import { FIX_HINT, PlaceField } from '../new/place-field.tsx';
import { nextSteps, partsApi, setReport } from '../store.ts';
import { ChangeWarnings, type ChangeProps } from './edit-dialog.tsx';

const PARTS = {
  source: { label: 'The broken source', hint: 'A folder or a zip', advice: [] },
  reference: {
    label: 'Your fix',
    hint: FIX_HINT,
    advice: ['If the expected outputs came from the old one, regenerate them in Tests.'],
  },
};

type ReplaceProps = Omit<ChangeProps, 'onClose'> & { part: keyof typeof PARTS };

function ReplaceDialog({ id, version, part, onClose }: ReplaceProps & ChangeProps): ReactNode {
  const [places, setPlaces] = useState<Place[]>([]);
  const { advice, ...zone } = PARTS[part];
  const replace = async (): Promise<void> => {
    const done = await call(partsApi.replace.$post({ json: { case: id, part, place: places[0]?.id ?? '' } }));
    const sentences = [`The ${part} is in place.`, ...done.notes, ...(version?.reference ? advice : [])];
    setReport(id, { sentences: [...sentences, ...nextSteps(done)], refused: [] });
  };
  return (
    <FormDialog
      title={`Replace the ${part} of ${id}`}
      description="The old one is kept aside. The next run judges the case's results again."
      action="Replace"
      disabled={places.length === 0}
      onSubmit={replace}
      onClose={onClose}
    >
      <PlaceField
        {...zone}
        name={part}
        pick="file-or-folder"
        places={places}
        onChange={(change) => setPlaces(change)}
      />
      <ChangeWarnings id={id} version={version} />
    </FormDialog>
  );
}

export function ReplaceButton({ title, ...props }: ReplaceProps & { title?: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={Replace} onClick={() => setOpen(true)}>
        {title ?? `Replace the ${props.part}…`}
      </Button>
      {isOpen && <ReplaceDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
