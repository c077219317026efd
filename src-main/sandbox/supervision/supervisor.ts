import { MEASURE_FUNCTION } from './cgroup.ts';
import type { Channel } from './container.ts';

export const EXPIRED_STATUS = 124;

/**
 * A container's first process, with the writable folders as its arguments. It has the user of the code under test, so it
 * can kill that code with no capability; each runner sees to it that the code can neither trace it nor open its pipes. The
 * kernel drops any signal to a first process that has no handler for it. Killing needs no new process, so it works in
 * the midst of a fork bomb. When its input ends, as it does when the judge dies, it exits and takes the container along.
 */
export const SUPERVISOR_SCRIPT = `
exec 2>/dev/null
signal=1
while [ $signal -le 64 ]; do trap '' $signal; signal=$((signal + 1)); done
trap 'woken=1' CHLD
${MEASURE_FUNCTION}
order= ends=0
while [ $ends -lt 3 ]; do
  woken= part=
  if read -r part; then
    case $order$part in
      hello) echo . ;;
      kill) kill -9 -1 && echo found; echo . ;;
      resume) kill -CONT -1; echo . ;;
      measure) measure "$@"; echo . ;;
      counters) read_counters; echo . ;;
      count) count_processes; echo . ;;
      expire) exit ${EXPIRED_STATUS} ;;
    esac
    order= ends=0
  else
    order=$order$part
    if [ -n "$woken" ]; then ends=0; else ends=$((ends + 1)); fi
  fi
  jobs >/dev/null
done
`;

/** Run by the engine as the supervisor's own user and group. */
export const EXPIRE_SCRIPT = 'echo expire >/proc/1/fd/0';

const COMPLAINT_CHARACTERS = 2000;
// Far beyond any answer of ours. The shell may be an entry's, which could print without end.
const ANSWER_CHARACTERS = 1 << 16;

export type Order = 'hello' | 'kill' | 'resume' | 'measure' | 'counters' | 'count' | 'expire';

/** The judge's end of the supervisor's input and output. */
export class Supervisor {
  /** What the runtime said if the supervisor could not start. */
  complaint = '';
  private readonly channel: Channel;
  private isGone = false;
  private readonly waiting: ((lines: string[] | null) => void)[] = [];

  constructor(channel: Channel) {
    this.channel = channel;
    // The body of the request to attach can reach the input too; this ends it as a line.
    channel.input.write('\n');
    void this.listen()
      .catch(() => undefined)
      .then(() => this.hangUp());
  }

  /** The lines of its answer, or null when it is gone. */
  order(word: Order): Promise<string[] | null> {
    if (this.isGone) return Promise.resolve(null);
    this.channel.input.write(`${word}\n`);
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  hangUp(): void {
    this.isGone = true;
    this.channel.hangUp();
    for (const resolve of this.waiting.splice(0)) resolve(null);
  }

  private async listen(): Promise<void> {
    let unfinished = '';
    const answer: string[] = [];
    for await (const { stream, data } of this.channel.frames) {
      if (stream !== 'stdout') {
        this.complaint = (this.complaint + data.toString()).slice(0, COMPLAINT_CHARACTERS);
        continue;
      }
      const lines = (unfinished + data.toString()).split('\n');
      unfinished = lines.pop() ?? '';
      for (const line of lines) {
        if (line === '.') this.waiting.shift()?.(answer.splice(0));
        else answer.push(line);
      }
      if (unfinished.length + answer.join('\n').length > ANSWER_CHARACTERS) return;
    }
  }
}
