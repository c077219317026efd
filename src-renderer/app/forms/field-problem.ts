import { useEffect } from 'react';
import { create } from 'zustand';
import type { ScreenProblem } from '../../../src-main/api/index.ts';
import { fieldOf, withLabels, type NamedField } from './field-words.ts';

/** The fields on the screen, by the id of their element. */
const fields = new Map<string, NamedField>();
const useRefusal = create<{ id: string | null; problem: ScreenProblem | null }>(() => ({ id: null, problem: null }));

export function clearFieldProblem(): void {
  useRefusal.setState({ id: null, problem: null });
}

/** Shows a problem at its field and puts the focus there. False if the screen has no such field. */
export function showAtField(problem: ScreenProblem): boolean {
  const shown = [...fields].map(([id, field]) => ({ id, ...field }));
  const field = fieldOf(problem, shown);
  if (field === undefined) return false;
  useRefusal.setState({ id: field.id, problem: withLabels(problem, shown) });
  document.getElementById(field.id)?.focus();
  return true;
}

/** Offers the element `id` as the place for problems with `name`, and gives the problem that is there now. */
export function useFieldProblem(id: string, { name, label }: NamedField): ScreenProblem | null {
  useEffect(() => {
    fields.set(id, { name, label });
    return () => void fields.delete(id);
  }, [id, name, label]);
  return useRefusal((refusal) => (refusal.id === id ? refusal.problem : null));
}
