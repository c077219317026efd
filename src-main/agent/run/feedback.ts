import pLimit from 'p-limit';
import { AGENT_PROTOCOL } from '../entry/manifest.ts';

export interface Feedback {
  status: 'succeeded' | 'failed' | 'timeout' | 'invalid_patch';
  message: string;
  log_excerpt: string;
}

/** Counts the requests of `bb-build`, and builds for one at a time. */
export class FeedbackQueue {
  attempts = 0;
  private readonly attemptLimit: number;
  private readonly build: () => Promise<Feedback>;
  private readonly inTurn = pLimit(1);

  constructor(attemptLimit: number, build: () => Promise<Feedback>) {
    this.attemptLimit = attemptLimit;
    this.build = build;
  }

  /** The command's exit status on one line, then what it prints. */
  async answer(): Promise<string> {
    const ok = this.attempts < this.attemptLimit;
    const attempt = ok ? ++this.attempts : this.attempts;
    const outcome = ok ? await this.inTurn(this.build) : { error: 'attempt_limit_exceeded' };
    const answer = { schema_version: AGENT_PROTOCOL, ok, attempt, attempt_limit: this.attemptLimit, ...outcome };
    return `${ok ? 0 : 1}\n${JSON.stringify(answer, null, 2)}\n`;
  }

  idle(): Promise<void> {
    return this.inTurn(() => undefined);
  }
}
