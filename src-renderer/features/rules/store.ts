import type { ScreenProblem } from '../../../src-main/api/index.ts';
import type routes from '../../../src-main/api/routes/rules.ts';
import type { FormCard, Rules } from '../../../src-main/model/index.ts';
import { client } from '../../app/api/client.ts';
import { useDraft, type Draft } from '../../app/forms/draft.ts';
import { withLabels } from '../../app/forms/field-words.ts';
import { draftOfRows, isSame, rowsOfDraft, type ListItem, type Typed } from './list-edits.ts';
import {
  fieldNameOf,
  isAt,
  NO_DRAFT,
  savedRows,
  savedValue,
  type Address,
  type ListAddress,
  type RulesDraft,
} from './rules-draft.ts';

export const rulesApi = client<typeof routes>('rules');

export interface SavedRules {
  rules: Rules;
  base: string;
  frozen: boolean;
  form: FormCard[];
  tracksInUse: string[];
}

/** What every card of the form is given. */
export interface CardProps {
  saved: SavedRules;
  /** The part of the preview's refusal that a field shows, if the refusal is about that field. */
  problemAt: (address: Address, label: string) => ScreenProblem | null;
}

export function useRulesDraft(): Draft<RulesDraft> {
  return useDraft('rules', NO_DRAFT);
}

export function problemFinder(rules: Rules, draft: RulesDraft, problem: ScreenProblem | null): CardProps['problemAt'] {
  return (address, label) => {
    const name = fieldNameOf(rules, draft, address);
    if (problem === null || !`${problem.field}.`.startsWith(`${name}.`)) return null;
    return withLabels({ ...problem, file: null }, [{ name, label }]);
  };
}

function useChange({ base }: SavedRules): (change: (before: RulesDraft) => Partial<RulesDraft>) => void {
  const draft = useRulesDraft();
  return (change) =>
    draft.change((before) => ({
      base: before.settings.length + before.lists.length === 0 ? base : before.base,
      ...change(before),
    }));
}

/** Typing the saved value again is no change. */
export function useSetting(
  saved: SavedRules,
  address: Address,
): [value: Typed, type: (value: Typed) => void, isChanged: boolean] {
  const typed = useRulesDraft().value.settings.find(isAt(address));
  const change = useChange(saved);
  const old = savedValue(saved.rules, address);
  const type = (value: Typed): void => {
    const isOld = isSame(value, old) || value.length + old.length === 0;
    change(({ settings }) => ({
      settings: [...settings.filter((other) => !isAt(address)(other)), ...(isOld ? [] : [{ ...address, value }])],
    }));
  };
  return [typed?.value ?? old, type, typed !== undefined];
}

export function useRows(
  saved: SavedRules,
  address: ListAddress,
): { before: ListItem[]; rows: ListItem[]; setRows: (rows: ListItem[]) => void } {
  const before = savedRows(saved.rules, address);
  const rows = rowsOfDraft(before, useRulesDraft().value.lists.find(isAt(address))?.draft);
  const change = useChange(saved);
  const setRows = (next: ListItem[]): void =>
    change(({ lists }) => ({
      lists: [
        ...lists.filter((other) => !isAt(address)(other)),
        ...(isSame(next, before) ? [] : [{ ...address, draft: draftOfRows(before, next) }]),
      ],
    }));
  return { before, rows, setRows };
}
