import { MIB } from '../../model/index.ts';
import type { Turn } from './chat.ts';
import type { Charge } from './meter.ts';

const MAX_CHARACTERS = 16 * MIB;

/** One request to the gateway. */
export interface Exchange {
  model: string;
  status: number;
  seconds: number;
  /** How many messages at its start repeat the exchange before; they are not stored again. */
  repeated: number;
  asked: Turn[];
  replies: Turn[];
  charge: Charge | null;
  error: string | null;
}

export class Transcript {
  readonly exchanges: Exchange[] = [];
  private conversation: string[] = [];
  private roomCharacters = MAX_CHARACTERS;

  add(whole: Omit<Exchange, 'repeated'>): void {
    if (this.roomCharacters < 0) return;
    const asked = whole.asked.map((turn) => JSON.stringify(turn));
    const firstNew = asked.findIndex((turn, at) => turn !== this.conversation[at]);
    const repeated = firstNew === -1 ? asked.length : firstNew;
    const exchange = { ...whole, repeated, asked: whole.asked.slice(repeated) };
    this.conversation = [...asked, ...whole.replies.slice(0, 1).map((turn) => JSON.stringify(turn))];
    this.roomCharacters -= JSON.stringify(exchange).length;
    const error = 'The transcript is full. This and later calls were counted, but not kept.';
    this.exchanges.push(this.roomCharacters < 0 ? { ...exchange, asked: [], replies: [], error } : exchange);
  }
}
