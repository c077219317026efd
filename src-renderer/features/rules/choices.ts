import type { FormField } from '../../../src-main/model/index.ts';
import type { Option } from '../../components/controls/fields.tsx';
import { humanize } from '../../components/text/format.ts';

const FLAG_LABELS: Record<string, string> = { true: 'On', false: 'Off' };

const labelOf = (value: string): string => FLAG_LABELS[value] ?? humanize(value);

export function optionsOf({ choices = [], unset }: FormField): Option[] {
  const unsetLabel = unset === undefined ? 'Default' : `Default: ${labelOf(unset)}`;
  return choices.map((value) => ({ value, label: value === '' ? unsetLabel : labelOf(value) }));
}

export function itemOptionsOf({ items }: FormField): Option[] | undefined {
  return items?.map((value) => ({ value, label: humanize(value) }));
}
