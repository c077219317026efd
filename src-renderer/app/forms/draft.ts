import { create } from 'zustand';
import { useSession } from '../session/session.ts';

/** Raise the number when the shape of a draft changes, so that older drafts are passed over. */
const PREFIX = 'draft 1 ';

function readStored(): Record<string, unknown> {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return Object.fromEntries(keys.map((key) => [key, JSON.parse(localStorage.getItem(key) ?? 'null') as unknown]));
}

const useDrafts = create(readStored);

function store(key: string, value: unknown): void {
  useDrafts.setState({ [key]: value });
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The browser's storage is full. The draft still lasts as long as the page.
  }
}

export interface Draft<Value> {
  value: Value;
  /** False until something is changed, and after `discard`. */
  exists: boolean;
  change: (change: Partial<Value> | ((before: Value) => Partial<Value>)) => void;
  discard: () => void;
}

/**
 * What was typed into a form of this competition and is not saved yet. It outlives the screen and a reload, until it is
 * discarded. It is stored as JSON in the browser, so keep passwords out of it.
 */
export function useDraft<Value extends object>(name: string, blank: Value): Draft<Value> {
  const key = `${PREFIX}${useSession((session) => session.competition?.folder) ?? ''} ${name}`;
  const kept = useDrafts((drafts) => drafts[key]) as Value | undefined;
  return {
    value: kept ?? blank,
    exists: kept !== undefined,
    change: (change) => {
      const before = (useDrafts.getState()[key] as Value | undefined) ?? blank;
      store(key, { ...before, ...(typeof change === 'function' ? change(before) : change) });
    },
    discard: () => store(key, undefined),
  };
}
