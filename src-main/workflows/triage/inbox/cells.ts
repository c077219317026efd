import { CASE_SETS, type Snapshot } from '../../../model/index.ts';
import { scoresheets, type Cell, type Scoresheet } from '../../../scoring/index.ts';

export interface PlacedCell extends Cell {
  sheet: Scoresheet;
}

export function sheetsOfBothSets(snapshot: Snapshot): Scoresheet[] {
  return CASE_SETS.flatMap((set) => scoresheets(snapshot, { set }));
}

/** The results that can still count. A case that a fault made void comes back when the fault is mended, so it stays. */
export function liveCells(snapshot: Snapshot): PlacedCell[] {
  return sheetsOfBothSets(snapshot).flatMap((sheet) =>
    sheet.cases.flatMap(({ id, passesAsItStands }, at) =>
      passesAsItStands || sheet.rulings.voidCases.has(id)
        ? []
        : sheet.teams.flatMap(({ cells }) => (cells[at] ? { ...cells[at], sheet } : [])),
    ),
  );
}
