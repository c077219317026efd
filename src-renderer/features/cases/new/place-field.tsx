import { Check, X } from 'lucide-react';
import { useId, type ComponentProps, type ReactNode } from 'react';
import type { Place } from '../../../../src-main/api/index.ts';
import { clearFieldProblem, useFieldProblem } from '../../../app/forms/field-problem.ts';
import { IconButton } from '../../../components/controls/button.tsx';
import { DropZone } from '../../../components/controls/drop-zone.tsx';
import { ProblemNotice } from '../../../components/layout/states.tsx';
import './new-case.css';

export const FIX_HINT = 'A diff, a repaired copy of the folder, or the repaired file';

export type Zone = Omit<ComponentProps<typeof DropZone>, 'onPlace'> & {
  /** Each drop is added to the earlier ones. Otherwise it takes their place. */
  adds?: boolean;
};

interface PlaceFieldProps extends Zone {
  /** The field's name, by which a refusal finds it. */
  name: string;
  places: Place[];
  onChange: (change: (before: Place[]) => Place[]) => void;
}

/** A drop zone that stays, over what has been dropped on it. */
export function PlaceField({ name, places, adds = false, onChange, ...zone }: PlaceFieldProps): ReactNode {
  const id = useId();
  const problem = useFieldProblem(id, { name, label: zone.label });
  const change: typeof onChange = (next) => {
    if (problem !== null) clearFieldProblem();
    onChange(next);
  };
  const without = ({ id: gone }: Place, before: Place[]): Place[] => before.filter((place) => place.id !== gone);
  return (
    <div id={id} className="place-field" tabIndex={-1}>
      <DropZone {...zone} onPlace={(place) => change((before) => [...(adds ? without(place, before) : []), place])} />
      {places.map((place) => (
        <div key={place.id} className="chosen-place row">
          <Check className="toned" data-tone="good" />
          <strong className="truncate spacer">{place.name}</strong>
          <IconButton
            icon={X}
            label={`Remove ${place.name}`}
            onClick={() => change((before) => without(place, before))}
          />
        </div>
      ))}
      <ProblemNotice problem={problem} />
    </div>
  );
}
