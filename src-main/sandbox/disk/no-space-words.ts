import type { ExecSpec } from '../sandbox.ts';

const NO_SPACE = 'No space left on device';

/** The same exec, which also calls `onSaid` when it prints the words of a write that found no room. */
export function listeningForNoSpace(spec: ExecSpec, onSaid: () => void): ExecSpec {
  const listening = (pass: ExecSpec['onStdout']): ExecSpec['onStdout'] => {
    let tail = '';
    return (chunk) => {
      const text = tail + chunk.toString('latin1');
      if (text.includes(NO_SPACE)) onSaid();
      tail = text.slice(-NO_SPACE.length);
      return pass?.(chunk);
    };
  };
  return { ...spec, onStdout: listening(spec.onStdout), onStderr: listening(spec.onStderr) };
}
