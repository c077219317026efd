import { dialog, Notification, powerSaveBlocker, type BrowserWindow } from 'electron';
import type { ConsoleSession } from '../api/index.ts';

const LONG_RUN_SECONDS = 30;

/** Shows a run in the taskbar, keeps the computer awake for it, and says when a long one ends. */
export function signalRuns(window: BrowserWindow, session: ConsoleSession): void {
  let blocker: number | null = null;
  // Kept, because one that has been garbage-collected no longer answers a click.
  let notification: Notification | undefined;
  const unsubscribe = session.subscribe((event) => {
    if (event.kind === 'progress') {
      const { progress } = event;
      window.setProgressBar(progress === null ? -1 : progress.done / Math.max(progress.total, 1));
      if (progress !== null) blocker ??= powerSaveBlocker.start('prevent-app-suspension');
      else if (blocker !== null) {
        powerSaveBlocker.stop(blocker);
        blocker = null;
      }
    }
    if (
      event.kind === 'finished' &&
      event.seconds >= LONG_RUN_SECONDS &&
      !window.isFocused() &&
      Notification.isSupported()
    ) {
      notification = new Notification({ title: 'The run has ended', body: event.message });
      notification.on('click', () => window.show()).show();
    }
  });
  window.on('closed', () => {
    unsubscribe();
    notification?.close();
  });
}

export async function mayStopRun(window: BrowserWindow, session: ConsoleSession, verb: string): Promise<boolean> {
  if (!session.isRunning()) return true;
  const { response } = await dialog.showMessageBox(window, {
    type: 'question',
    message: 'A run is under way.',
    detail: 'What is finished is kept, and the next run takes up the rest.',
    buttons: ['Keep running', `Stop and ${verb}`],
    defaultId: 0,
    cancelId: 0,
  });
  return response === 1;
}
