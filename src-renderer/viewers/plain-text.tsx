import type { ReactNode } from 'react';
import { codePointOf, pictureControls, splitAtHidden } from './hidden-characters.ts';
import './code.css';

/** Somebody else's text, with nothing in it left invisible. */
export function PlainText({ text }: { text: string }): ReactNode {
  return splitAtHidden(pictureControls(text)).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <span key={index} className="hidden-character">
        {codePointOf(part)}
      </span>
    ),
  );
}
