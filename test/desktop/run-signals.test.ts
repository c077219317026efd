import { expect, test, vi } from 'vitest';
import { ConsoleSession } from '../../src-main/api/session/session.ts';
import { signalRuns } from '../../src-main/desktop/run-signals.ts';

const shown = vi.hoisted(() => []);

vi.mock('electron', async () => {
  const { EventEmitter } = await import('node:events');
  class Notification extends EventEmitter {
    static isSupported = () => true;
    show: () => void;
    constructor({ body }) {
      super();
      this.show = () => shown.push(body);
    }
  }
  return { Notification };
});

test('only a long run that ends behind other windows is announced', () => {
  const session = new ConsoleSession(null);
  const window = { isFocused: vi.fn(), on: vi.fn() };
  signalRuns(window, session);
  for (const [message, seconds, isFocused] of [
    ['short', 29, false],
    ['watched', 30, true],
    ['long', 30, false],
  ]) {
    window.isFocused.mockReturnValue(isFocused);
    session.emit({ kind: 'finished', message, seconds });
  }
  expect(shown).toEqual(['long']);
});
