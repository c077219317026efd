import type { MouseEvent } from 'react';
import type { MatrixPart } from '../../../../src-main/competition/index.ts';
import type { ShownResult } from '../result-status.tsx';
import { moveCursor, openResult, toggleMarks, type PairIds } from '../store.ts';
import { itemAt } from './matrix-axes.ts';

export type Cell = ShownResult & { message: string | undefined };

export function cellAt(part: MatrixPart, caseIndex: number, teamIndex: number): Cell | undefined {
  const [subject, team] = [itemAt(part.cases, caseIndex), itemAt(part.teams, teamIndex)];
  const [key = -1, message] = part.cells[caseIndex - part.cases.from]?.[teamIndex - part.teams.from] ?? [];
  const state = part.states[key];
  return subject && team !== undefined && state ? { team, case: subject.id, message, ...state } : undefined;
}

export function onCellClick(event: MouseEvent, row: PairIds): void {
  if (!event.ctrlKey && !event.metaKey && !event.shiftKey) return openResult(row);
  moveCursor(row);
  toggleMarks([row]);
}
