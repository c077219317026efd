import type { ModelTokens, Usage } from '../facts/usage.ts';
import type { ModelSettings } from '../settings/models.ts';

export const COST_METHOD = "tokens at the competition's prices";

export function hasPrice({ input_usd_per_million, output_usd_per_million }: ModelSettings): boolean {
  return input_usd_per_million !== undefined || output_usd_per_million !== undefined;
}

/** Null if a model that was used has no price. */
export function costOf(used: readonly ModelTokens[], models: readonly ModelSettings[]): number | null {
  let millionths = 0;
  for (const { model, input, cachedInput, output } of used) {
    const prices = models.find(({ name }) => name === model);
    if (prices === undefined || !hasPrice(prices)) return null;
    const inputPrice = prices.input_usd_per_million ?? 0;
    millionths +=
      (input - cachedInput) * inputPrice +
      cachedInput * (prices.cached_input_usd_per_million ?? inputPrice) +
      output * (prices.output_usd_per_million ?? 0);
  }
  return Number((millionths / 1e6).toFixed(12));
}

/** The usage with its cost at today's prices. The stored cost is that of the day on which the agent ran. */
export function atPrices(usage: Usage, models: readonly ModelSettings[], used = usage.modelTokens): Usage {
  if (used === undefined) return usage;
  const costUsd = costOf(used, models);
  if (costUsd === usage.costUsd) return usage;
  const others = Object.entries(usage.methods).filter(([figure]) => figure !== 'costUsd');
  const methods = { ...Object.fromEntries(others), ...(costUsd !== null && { costUsd: COST_METHOD }) };
  return { ...usage, costUsd, methods };
}
