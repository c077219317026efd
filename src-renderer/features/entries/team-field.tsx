import { useId, type ReactNode } from 'react';
import { Field, TextInput } from '../../components/controls/fields.tsx';

interface TeamFieldProps {
  teams: readonly string[];
  value: string;
  onChange: (team: string) => void;
}

/** The id of a known team or a new one. It says which, since a mistyped id would make a team. */
export function TeamField({ teams, value, onChange }: TeamFieldProps): ReactNode {
  const known = useId();
  const typed = value.trim().toLowerCase();
  const isNew = typed !== '' && teams.length > 0 && !teams.some((team) => team.toLowerCase() === typed);
  return (
    <>
      <Field label="Team" hint={isNew ? 'No team has this id yet.' : 'Its id, the same for all that it sends.'}>
        <TextInput required list={known} value={value} onChange={onChange} />
      </Field>
      <datalist id={known}>
        {teams.map((id) => (
          <option key={id} value={id} />
        ))}
      </datalist>
    </>
  );
}
