import { create } from 'zustand';
import type { AppealRuling } from '../../../src-main/workflows/appeals/index.ts';
import type { Item, Ruling } from '../../../src-main/workflows/triage/index.ts';

/** The action that the organizer has begun. It holds a copy of its items, so that a live update cannot change what is decided. */
export type Asked =
  | { kind: 'rule'; ruling: Ruling; item: Item; alike: Item[]; bulk: boolean }
  | { kind: 'answer'; ruling: AppealRuling; item: Item }
  | { kind: 'void' }
  | { kind: 'disqualify' }
  | { kind: 'undo'; entries: string[] }
  | { kind: 'rejudge' };

interface TriageState {
  asked: Asked | null;
  /** The journal entries of the last decision made here. */
  lastEntries: string[];
  /** The last reason given for each rule and ruling, offered again for the next. */
  reasons: ReadonlyMap<string, string>;
}

export const useTriage = create<TriageState>(() => ({ asked: null, lastEntries: [], reasons: new Map() }));

export function ask(asked: Asked | null): void {
  useTriage.setState({ asked });
}
