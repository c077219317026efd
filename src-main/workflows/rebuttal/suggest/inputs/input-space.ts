import { readInputs } from '../reading/layout.ts';
import type { Dice } from '../space/dice.ts';
import { Space } from '../space/space.ts';
import { render, type Value } from '../space/value.ts';

/** The inputs that are like these texts, and their bytes with the line ends that the texts have. */
export function spaceOfInputs(
  texts: readonly string[],
  dice: Dice,
  isWide: boolean,
): { space: Space; bytesOf: (input: Value) => Buffer } {
  const hasCrlf = texts.some((text) => text.includes('\r\n')) && !texts.some((text) => /(?<!\r)\n/.test(text));
  const endsLastLine = texts.some((text) => text.endsWith('\n'));
  const plain = [...new Set(texts.map((text) => text.replaceAll('\r\n', '\n')))];
  const bytesOf = (input: Value): Buffer => {
    const text = endsLastLine ? render(input) : render(input).replace(/\n$/, '');
    return Buffer.from(hasCrlf ? text.replaceAll('\n', '\r\n') : text, 'latin1');
  };
  return { space: new Space(readInputs(plain, 'input'), dice, isWide), bytesOf };
}
