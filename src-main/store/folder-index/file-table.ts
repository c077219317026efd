import { statSync } from 'node:fs';
import { isSettled, stampOf } from './stamps.ts';

export type FileRow<Value> = [path: string, stamp: string, value: Value];

/** What single files gave when they were last read. A row holds as long as its file keeps its stamp. */
export class FileTable<Value> {
  /** Whether a file had to be read. */
  hasNews = false;
  private readonly known: Map<string, FileRow<Value>>;
  private readonly used = new Map<string, FileRow<Value>>();

  constructor(rows: readonly FileRow<Value>[] = []) {
    this.known = new Map(rows.map((row) => [row[0], row]));
  }

  /** `holds` may refuse a value although its file is unchanged. */
  async remember(
    path: string,
    read: () => Promise<Value> | Value,
    holds: (value: Value) => boolean = () => true,
  ): Promise<Value> {
    const [startedMs, stats] = [Date.now(), statSync(path)];
    const [stamp, row] = [stampOf(stats), this.used.get(path) ?? this.known.get(path)];
    if (row?.[1] === stamp && holds(row[2])) {
      this.used.set(path, row);
      return row[2];
    }
    const value = await read();
    this.hasNews = true;
    if (isSettled(stats, startedMs) && stampOf(statSync(path)) === stamp) this.used.set(path, [path, stamp, value]);
    return value;
  }

  /** Only of the files that were asked for. */
  rows(): FileRow<Value>[] {
    return [...this.used.values()];
  }
}
