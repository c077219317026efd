// Characters that show as nothing, as a plain space, or that reorder the text around them.
const HIDDEN = /([\p{Default_Ignorable_Code_Point}\p{Zl}\p{Zp}\u0080-\u00a0\u2000-\u200a\u202f\u205f])/u;
// eslint-disable-next-line no-control-regex -- these are the characters to be shown
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f]/g;
const CONTROL_PICTURES = 0x2400;

/** Plain text at the even places, and one hidden character at each odd one. */
export function splitAtHidden(text: string): string[] {
  return text.split(HIDDEN);
}

export function firstHidden(text: string): string | null {
  return HIDDEN.exec(text)?.[0] ?? null;
}

export function codePointOf(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}

/** A carriage return becomes ␍, and so on. Tabs and newlines stay. */
export function pictureControls(text: string): string {
  return text.replace(CONTROL, (control) =>
    control === '\x7f' ? '␡' : String.fromCharCode(CONTROL_PICTURES + control.charCodeAt(0)),
  );
}

/** For markup that a library wrote; `PlainText` does the same for ours. */
export function revealHiddenIn(root: Element): void {
  if (firstHidden(root.textContent) === null) return;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  while (walker.nextNode()) texts.push(walker.currentNode as Text);
  for (const text of texts) {
    const parts = splitAtHidden(text.data).map((part, index) => {
      if (index % 2 === 0) return part;
      const mark = document.createElement('span');
      mark.className = 'hidden-character';
      mark.textContent = codePointOf(part);
      return mark;
    });
    text.replaceWith(...parts);
  }
}
