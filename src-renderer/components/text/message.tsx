import type { ReactNode } from 'react';
import { PlainText } from '../../viewers/plain-text.tsx';
import { inScreenWords } from './screen-words.ts';

/** A sentence from the judge, which puts code between backticks. Where the code has backticks of its own, all are shown. */
export function Message({ text }: { text: string }): ReactNode {
  const shown = inScreenWords(text);
  const parts = shown.split('`');
  if (parts.length !== 3) return <PlainText text={shown} />;
  const [before = '', code = '', after = ''] = parts;
  return (
    <>
      <PlainText text={before} />
      <code>
        <PlainText text={code} />
      </code>
      <PlainText text={after} />
    </>
  );
}
