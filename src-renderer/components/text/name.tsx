import type { ReactNode } from 'react';

interface NameProps {
  /** The most letters that one line is expected to hold. */
  letters?: number;
  children: string;
}

/** A case's or a team's name in a table's row. Long names often differ only near their ends, so they get two lines. */
export function Name({ letters = 20, children }: NameProps): ReactNode {
  return (
    <span className={children.length > letters ? 'two-lines' : 'truncate'} data-words={/[ …]/.test(children)}>
      {children}
    </span>
  );
}
