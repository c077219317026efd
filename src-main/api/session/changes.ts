import { previewChange, type CompetitionView, type PlannedChange } from '../../competition/index.ts';
import type { Preview } from '../../scoring/index.ts';
import { planAnswer, type AppealRuling } from '../../workflows/appeals/index.ts';
import { decisionsOnRebuttal, readBoard } from '../../workflows/rebuttal/index.ts';
import {
  planDisqualification,
  planMerge,
  planRejudge,
  planRuling,
  planUndo,
  planVoid,
  readMerge,
  showPreview,
  withTeamView,
  type Ruling,
  type Side,
  type TeamView,
} from '../../workflows/triage/index.ts';

/** What a screen asks to have decided. */
type Intent =
  | { kind: 'rule'; items: string[]; ruling: Ruling }
  | { kind: 'answer'; appeals: string[]; ruling: AppealRuling }
  | { kind: 'void'; case: string | string[] }
  | { kind: 'disqualify'; team: string }
  | { kind: 'rejudge'; attempts: number[]; ruling: 'apply' | 'discard' }
  | { kind: 'undo'; entries: string[] }
  | { kind: 'merge'; file: string; choices: Record<string, Side> }
  | { kind: 'rebuttal'; action: Parameters<typeof decisionsOnRebuttal>[1]; ids: string[] };

export interface ChangeRequest {
  act: Intent;
  blind: boolean;
}

async function planOf(view: CompetitionView, act: Intent, teamView: TeamView): Promise<PlannedChange> {
  switch (act.kind) {
    case 'rule':
      return planRuling(view, act.items, act.ruling);
    case 'answer':
      return planAnswer(view, act.appeals, act.ruling);
    case 'void':
      return planVoid(view, act.case);
    case 'disqualify':
      return planDisqualification(view, teamView.resolve(act.team));
    case 'rejudge':
      return planRejudge(view, act.ruling, act.attempts);
    case 'undo':
      return planUndo(view, act.entries);
    case 'merge':
      return planMerge(view, await readMerge(view, act.file), (id) => act.choices[id]);
    case 'rebuttal':
      return { decisions: decisionsOnRebuttal(await readBoard(view), act.action, act.ids) };
  }
}

export function plan(view: CompetitionView, { act, blind }: ChangeRequest): Promise<PlannedChange> {
  return withTeamView(view, blind, (teamView) => planOf(view, act, teamView));
}

export function preview(view: CompetitionView, { act, blind }: ChangeRequest): Promise<Preview> {
  return withTeamView(view, blind, async (teamView) =>
    showPreview(await previewChange(view, await planOf(view, act, teamView)), teamView),
  );
}

/** Rebuttals are never reviewed blind. */
export async function previewMotion(
  view: CompetitionView,
  act: Extract<Intent, { kind: 'rebuttal' }>,
): ReturnType<typeof previewChange> {
  return previewChange(view, await plan(view, { act, blind: false }));
}
