import { openPlainLog, openSuppliedLog } from './log-bytes.ts';
import { LogFile } from './log-file.ts';

const MOST_OPEN = 8;
const IDLE_MS = 5 * 60 * 1000;

export interface LogLocation {
  path: string;
  /** `stored` is finished, `live` still grows, and `supplied` is the organizer's own, perhaps gzipped. */
  kind: 'stored' | 'live' | 'supplied';
}

interface OpenLog {
  log: Promise<LogFile>;
  readers: number;
  idle: NodeJS.Timeout;
}

/** Keeps the logs last looked at, with their indexes. An idle log is closed, which frees its unpacked copy. */
export class OpenLogs {
  private readonly spoolFolder: string;
  private readonly byPath = new Map<string, OpenLog>();

  constructor(spoolFolder: string) {
    this.spoolFolder = spoolFolder;
  }

  async read<Result>(location: LogLocation, reader: (log: LogFile) => Promise<Result>): Promise<Result> {
    const entry = this.byPath.get(location.path) ?? this.open(location);
    this.byPath.delete(location.path);
    this.byPath.set(location.path, entry);
    entry.readers++;
    try {
      return await reader(await entry.log);
    } finally {
      entry.readers--;
      entry.idle.refresh();
      for (const path of [...this.byPath.keys()].slice(0, -MOST_OPEN)) this.release(path);
    }
  }

  private open({ path, kind }: LogLocation): OpenLog {
    const bytes = kind === 'supplied' ? openSuppliedLog(path, this.spoolFolder) : openPlainLog(path);
    const log = bytes.then((source) => new LogFile(source, { growing: kind === 'live' }));
    log.catch(() => this.byPath.delete(path));
    return { log, readers: 0, idle: setTimeout(() => this.release(path), IDLE_MS).unref() };
  }

  private release(path: string): void {
    const entry = this.byPath.get(path);
    if (entry === undefined || entry.readers > 0) return;
    this.byPath.delete(path);
    clearTimeout(entry.idle);
    // Nothing was written that a failure to close could lose.
    entry.log.then((log) => log.close()).catch(() => undefined);
  }
}
