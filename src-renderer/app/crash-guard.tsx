import { Component, type ReactNode } from 'react';
import type { Problem } from '../../src-main/lib/index.ts';
import { ErrorState } from '../components/layout/states.tsx';
import { problemOf } from './api/client.ts';

/** Keeps a bug in one screen from blanking the window. */
export class CrashGuard extends Component<{ children: ReactNode }, { problem: Problem | null }> {
  override state: { problem: Problem | null } = { problem: null };

  static getDerivedStateFromError(error: unknown): { problem: Problem } {
    return { problem: { ...problemOf(error), cure: 'This is a bug in Patchcourt. Nothing stored is affected.' } };
  }

  override render(): ReactNode {
    const { problem } = this.state;
    return problem ? (
      <ErrorState problem={problem} onRetry={() => this.setState({ problem: null })} />
    ) : (
      this.props.children
    );
  }
}
