import type { Hash } from '../../lib/index.ts';
import { readJson, type AttemptFacts, type Blobs, type ModelTokens } from '../../model/index.ts';
import type { Exchange } from './transcript.ts';

// A transcript never changes, and is too large to read for every ranking.
const byTranscript = new Map<Hash, ModelTokens[]>();

function tokensIn(exchanges: readonly Exchange[]): ModelTokens[] {
  const totals = new Map<string, ModelTokens>();
  for (const { model, charge } of exchanges) {
    if (charge === null) continue;
    const total = totals.get(model) ?? { model, input: 0, cachedInput: 0, output: 0 };
    total.input += charge.inputTokens;
    total.cachedInput += charge.cachedInputTokens ?? 0;
    total.output += charge.outputTokens;
    totals.set(model, total);
  }
  return [...totals.values()];
}

/**
 * A result's tokens for each model. Version 1.0 stored only their sum, so they are counted again from its transcript.
 * Undefined if that is gone or does not hold every call.
 */
export function storedTokens(blobs: Blobs, { usage, transcript }: AttemptFacts): ModelTokens[] | undefined {
  if (usage.modelTokens !== undefined || transcript === null) return usage.modelTokens;
  if (!byTranscript.has(transcript) && blobs.has(transcript)) {
    byTranscript.set(transcript, tokensIn(readJson(blobs, transcript) as Exchange[]));
  }
  const used = byTranscript.get(transcript);
  return used?.reduce((sum, { input, output }) => sum + input + output, 0) === usage.tokens ? used : undefined;
}
