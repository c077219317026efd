import type { Deliveries, Delivery } from '../store/index.ts';

/** The stored deliveries, held in memory. That is safe because only one process watches a competition. */
export class Ledger {
  readonly deliveries: Delivery[];
  private readonly stored: Deliveries;

  constructor(stored: Deliveries) {
    this.stored = stored;
    this.deliveries = stored.all();
  }

  of(mailbox: string): Delivery[] {
    return this.deliveries.filter((delivery) => delivery.mailbox === mailbox);
  }

  lastNamed(mailbox: string, name: string): Delivery | undefined {
    return this.deliveries.findLast((delivery) => delivery.mailbox === mailbox && delivery.name === name);
  }

  add(received: Omit<Delivery, 'number' | 'answer'>, draft: string): void {
    const number = this.of(received.mailbox).reduce((last, each) => Math.max(last, each.number), 0) + 1;
    const delivery = { ...received, number, answer: null };
    this.stored.add(delivery, draft);
    this.deliveries.push(delivery);
  }

  update(delivery: Delivery, change: Partial<Pick<Delivery, 'answer' | 'isValidated'>>): void {
    this.stored.update({ ...delivery, ...change });
    Object.assign(delivery, change);
  }
}
