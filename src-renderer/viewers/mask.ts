import { createContext } from 'react';

export type Mask = (text: string) => string;

export const UNMASKED: Mask = (text) => text;

/** Diffs and logs below a provider pass what they show through it, which is how blind review hides names. */
export const MaskContext = createContext(UNMASKED);
