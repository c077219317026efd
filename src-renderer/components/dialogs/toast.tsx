import { CircleAlert, CircleCheck, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { Problem } from '../../../src-main/lib/index.ts';
import { Button, IconButton } from '../controls/button.tsx';
import { ProblemText } from '../layout/states.tsx';
import './overlays.css';

interface Toast {
  id: number;
  tone: 'good' | 'bad';
  content: ReactNode;
  action?: { title: string; run: () => void };
}

const SHOWN_MILLISECONDS = 6000;
const MOST_SHOWN = 3;
const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));
let lastId = 0;

function show(draft: Omit<Toast, 'id'>): number {
  const id = ++lastId;
  useToasts.setState(({ toasts }) => ({ toasts: [...toasts, { ...draft, id }].slice(-MOST_SHOWN) }));
  return id;
}

function dismiss(id: number): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((other) => other.id !== id) }));
}

export function toast(message: string, action?: Toast['action']): void {
  const id = show({ tone: 'good', content: message, action });
  setTimeout(() => dismiss(id), SHOWN_MILLISECONDS);
}

/** Stays until it is dismissed or other work is started, because the cure has to be read. */
export function toastProblem(problem: Problem): void {
  show({ tone: 'bad', content: <ProblemText problem={problem} /> });
}

/** An error that outlasted the work after it would be taken for that work's. */
export function dismissProblems(): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter(({ tone }) => tone !== 'bad') }));
}

export function Toasts(): ReactNode {
  const { toasts } = useToasts();
  return (
    <section className="toasts" aria-label="Notifications" aria-live="polite">
      {toasts.map(({ id, tone, content, action }) => (
        <div key={id} className="toast" data-tone={tone} role={tone === 'bad' ? 'alert' : undefined}>
          {tone === 'bad' ? <CircleAlert className="toned" /> : <CircleCheck className="toned" />}
          <p>{content}</p>
          {action && (
            <Button
              onClick={() => {
                dismiss(id);
                action.run();
              }}
            >
              {action.title}
            </Button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(id)} />
        </div>
      ))}
    </section>
  );
}
