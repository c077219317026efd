import { messageOf } from '../../lib/index.ts';

/** For a bug report. Null is not known. */
export type Facts = Record<string, string | number | boolean | null>;

/** One line of `doctor`. */
export interface Diagnosis {
  id: string;
  title: string;
  status: 'ok' | 'warning' | 'problem';
  detail: string;
  cure: string | null;
  /** Whether this was seen in a sandbox. Absent where no sandbox is needed to know it. */
  tried?: boolean;
  facts?: Facts;
}

export type Finding = Omit<Diagnosis, 'id' | 'title'>;

export const ok = (detail: string): Finding => ({ status: 'ok', detail, cure: null });
export const warning = (detail: string, cure: string): Finding => ({ status: 'warning', detail, cure });
export const problem = (detail: string, cure: string): Finding => ({ status: 'problem', detail, cure });

/** A fault's first sentence is its cause, and the rest is its cure. */
export function problemOf(error: unknown): Finding {
  const [detail = '', ...cure] = messageOf(error).split(/(?<=\.) (?=[A-Z])/);
  return problem(detail, cure.join(' ') || 'Mend that, and try again.');
}
