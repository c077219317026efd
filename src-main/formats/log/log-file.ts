import pLimit from 'p-limit';
import { messageOf } from '../../lib/index.ts';
import type { LogBytes } from './log-bytes.ts';
import { decodeRows, START, walkRows, type LogRow, type LogPosition } from './rows.ts';

// The index keeps one position for each block: 32,000 positions for 2 GB.
const BLOCK_BYTES = 64 * 1024;

/** How much of a log is known so far. */
export interface LogExtent {
  rows: number;
  lines: number;
  bytes: number;
  /** The index has reached the end of what has been written. */
  complete: boolean;
  problem: string | null;
}

export interface LogBlock {
  firstRow: number;
  nextRow: number;
  /** The block's whole text, which is far quicker to search than its rows. */
  text(): string;
  rows(): LogRow[];
}

/** A log of any size. It is indexed only as far as somebody has asked, and no more than a block is held. */
export class LogFile {
  private readonly source: LogBytes;
  private readonly growing: boolean;
  private readonly inTurn = pLimit(1);
  private readonly buffer = Buffer.allocUnsafe(BLOCK_BYTES);
  /** Block i runs from place i to place i + 1. The last place opens the block that may still grow. */
  private readonly places: LogPosition[] = [START];
  private known = { rows: 0, lines: 0, bytes: 0, complete: false };
  private indexing: Promise<void> | null = null;
  private failure: string | null = null;
  private closed = false;

  constructor(source: LogBytes, { growing = false }: { growing?: boolean } = {}) {
    this.source = source;
    this.growing = growing;
  }

  extent(): LogExtent {
    return { ...this.known, problem: this.failure ?? this.source.problem };
  }

  /** Rows count from 0. Gives fewer at the end. */
  async rows(from: number, count: number): Promise<LogRow[]> {
    const rows: LogRow[] = [];
    for await (const block of this.blocks(from)) {
      const skipped = Math.max(0, from - block.firstRow);
      rows.push(...block.rows().slice(skipped, skipped + count - rows.length));
      if (rows.length === count) break;
    }
    return rows;
  }

  /** From the block that holds the row to the end. */
  async *blocks(fromRow: number): AsyncGenerator<LogBlock> {
    if (this.growing) await this.indexBlock();
    while (!this.known.complete && this.known.rows <= fromRow) await this.indexBlock();
    const buffer = Buffer.allocUnsafe(BLOCK_BYTES);
    for (let index = this.places.findLastIndex((place) => place.row <= fromRow); ; index++) {
      if (index === this.places.length - 1 && !this.known.complete) await this.indexBlock();
      const place = this.places[index] ?? START;
      const next = this.places[index + 1];
      const { offset: end, row: nextRow } = next ?? { offset: this.known.bytes, row: this.known.rows };
      const bytes = buffer.subarray(0, end - place.offset);
      await this.inTurn(() => this.source.read(bytes, place.offset));
      yield {
        firstRow: place.row,
        nextRow,
        text: () => bytes.toString('utf8'),
        rows: () => decodeRows(bytes, place, this.growing && next === undefined),
      };
      if (next === undefined) return;
    }
  }

  /** Never rejects, so that it can be left to run: a failure shows in the extent. */
  indexToEnd(): Promise<void> {
    this.indexing ??= this.indexRest().finally(() => (this.indexing = null));
    return this.indexing;
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.inTurn(() => this.source.close());
  }

  private async indexRest(): Promise<void> {
    try {
      while (!this.known.complete && !this.closed) await this.indexBlock();
    } catch (error) {
      this.failure = `The rest of this log could not be read: ${messageOf(error)}.`;
      this.known = { ...this.known, complete: true };
    }
  }

  private indexBlock(): Promise<void> {
    return this.inTurn(async () => {
      const from = this.places.at(-1) ?? START;
      const length = await this.source.read(this.buffer, from.offset);
      const after = walkRows(this.buffer.subarray(0, length), from);
      const complete = length < BLOCK_BYTES;
      if (!complete) this.places.push(after);
      const unfinished = complete && after.offset < from.offset + length;
      this.known = {
        rows: after.row + Number(unfinished),
        lines: after.line - Number(!unfinished && !after.continues),
        bytes: complete ? from.offset + length : after.offset,
        complete,
      };
    });
  }
}
