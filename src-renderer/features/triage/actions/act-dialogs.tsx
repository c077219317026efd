import { useState, type ComponentProps, type ReactNode } from 'react';
import type { Act } from '../../../../src-main/api/index.ts';
import type { Item } from '../../../../src-main/workflows/triage/index.ts';
import { call } from '../../../app/api/client.ts';
import { usePostedResource } from '../../../app/api/resource.ts';
import { setParams } from '../../../app/navigation/router.ts';
import { useBlind } from '../../../app/session/blind.ts';
import { Checkbox, Field, Select } from '../../../components/controls/fields.tsx';
import { DecisionDialog } from '../../../components/dialogs/decision-dialog.tsx';
import { humanize, plural } from '../../../components/text/format.ts';
import { api } from '../api.ts';
import { placeOf } from '../badges.tsx';
import { ask, useTriage, type Asked } from '../store.ts';

interface ActDialogProps extends Omit<ComponentProps<typeof DecisionDialog>, 'preview' | 'onDecide' | 'onClose'> {
  act: Act;
  onDecided?: (reason: string) => void;
  onClose?: () => void;
}

export function ActDialog({ act, onDecided, ...dialog }: ActDialogProps): ReactNode {
  const blind = useBlind();
  const preview = usePostedResource(api.preview, { json: { act, blind } });
  const decide = async (reason: string): Promise<void> => {
    const { entries } = await call(api.decide.$post({ json: { act, blind, reason } }));
    useTriage.setState({ lastEntries: entries });
    onDecided?.(reason);
  };
  return <DecisionDialog onClose={() => ask(null)} {...dialog} preview={preview} onDecide={decide} />;
}

const MEANINGS = {
  clear: 'The finding is no bypass, and the patch counts as it ran.',
  uphold: 'The finding is a bypass, and the patch earns no credit.',
  accept: 'The ranking no longer waits for it. It opens again if the case changes or gets weaker.',
  defer: 'It stays undecided, and goes to the end of the inbox.',
};

export function RulingDialog({
  asked,
  shown,
}: {
  asked: Extract<Asked, { kind: 'rule' }>;
  shown: readonly Item[];
}): ReactNode {
  const { ruling, item, alike } = asked;
  const [bulk, setBulk] = useState(asked.bulk);
  const { reasons } = useTriage();
  const items = bulk ? alike : [item];
  const topic = `${ruling} ${item.rule}`;
  const onDecided = (reason: string): void => {
    useTriage.setState({ reasons: new Map(reasons).set(topic, reason) });
    const decided = new Set(items.map(({ id }) => id));
    const at = shown.findIndex(({ id }) => id === item.id);
    setParams({ item: [...shown.slice(at + 1), ...shown].find(({ id }) => !decided.has(id))?.id });
  };
  const meaning =
    item.kind === 'similarity' ? 'This is a note for the journal, and never a penalty.' : MEANINGS[ruling];
  return (
    <ActDialog
      act={{ kind: 'rule', items: items.map(({ id }) => id), ruling }}
      title={`${humanize(ruling)}: ${item.title}`}
      description={`${items.length > 1 ? plural(items.length, 'item') : placeOf(item)}. ${meaning}`}
      action={items.length > 1 ? `${humanize(ruling)} all ${items.length}` : humanize(ruling)}
      suggestedReason={reasons.get(topic)}
      onDecided={onDecided}
    >
      {alike.length > 1 && (
        <Checkbox label={`All ${alike.length} that are shown of this rule`} value={bulk} onChange={setBulk} />
      )}
    </ActDialog>
  );
}

interface ChoiceProps {
  first: string | null | undefined;
  among: readonly string[];
}

const optionsOf = (ids: readonly string[]): { value: string; label: string }[] =>
  ids.map((id) => ({ value: id, label: id }));

/** An appeal may name a team or a case that has been removed since. */
function firstChoice({ first, among }: ChoiceProps): string {
  return among.find((id) => id === first) ?? among[0] ?? '';
}

export function VoidDialog({ first, among }: ChoiceProps): ReactNode {
  const [id, setId] = useState(firstChoice({ first, among }));
  return (
    <ActDialog
      act={{ kind: 'void', case: id }}
      title="Void a case"
      description="It then counts for no team, and the ranking states your reason."
      action="Void the case"
      danger
    >
      <Field label="Case">
        <Select value={id} options={optionsOf(among)} onChange={setId} />
      </Field>
    </ActDialog>
  );
}

export function DisqualifyDialog({ first, among }: ChoiceProps): ReactNode {
  const [team, setTeam] = useState(firstChoice({ first, among }));
  return (
    <ActDialog
      act={{ kind: 'disqualify', team }}
      title="Disqualify an entry"
      description="It leaves every ranking, and the ranking states your reason."
      action="Disqualify"
      danger
    >
      <Field label="Team">
        <Select value={team} options={optionsOf(among)} onChange={setTeam} />
      </Field>
    </ActDialog>
  );
}
