import type { Limits, ModelSettings, Usage } from '../../model/index.ts';
import type { ChatRequest, ModelReply } from './chat.ts';

const BYTES_PER_TOKEN = 4;

export type Budget = Pick<Limits, 'model_calls' | 'tool_calls' | 'tokens' | 'cost_usd'>;

export interface Charge {
  inputTokens: number;
  outputTokens: number;
  costUsd: number | null;
}

export function hasPrice({ input_usd_per_million, output_usd_per_million }: ModelSettings): boolean {
  return input_usd_per_million !== undefined || output_usd_per_million !== undefined;
}

function estimateTokens(value: unknown): number {
  return Math.ceil(Buffer.byteLength(JSON.stringify(value)) / BYTES_PER_TOKEN);
}

/** What one run has spent of its budget. */
export class Meter {
  private readonly budget: Budget;
  private readonly spent = { model_calls: 0, tool_calls: 0, tokens: 0, cost_usd: 0 };
  private retries = 0;
  private isEstimated = false;
  private isUnpriced = false;

  constructor(budget: Budget) {
    this.budget = budget;
  }

  /** The limit that leaves no room for this call. With its tool calls spent, an agent may still ask for text. */
  exhausted({ tools, functions, tool_choice }: ChatRequest): keyof Budget | null {
    const offersTools = Boolean(tools?.length || functions) && tool_choice !== 'none';
    const limits = ['model_calls', 'tokens', 'cost_usd', ...(offersTools ? (['tool_calls'] as const) : [])] as const;
    return limits.find((limit) => this.spent[limit] >= (this.budget[limit] ?? Infinity)) ?? null;
  }

  countCall(isRetry: boolean): void {
    this.spent.model_calls += 1;
    if (isRetry) this.retries += 1;
  }

  /** A reply that names no usage, as when it was cut short, is not free. */
  charge(model: ModelSettings, request: ChatRequest, { usage, turns }: ModelReply): Charge {
    const { input, output } = usage ?? { input: estimateTokens(request), output: estimateTokens(turns) };
    const costUsd = (input * (model.input_usd_per_million ?? 0) + output * (model.output_usd_per_million ?? 0)) / 1e6;
    this.isEstimated ||= usage === null;
    this.isUnpriced ||= !hasPrice(model);
    this.spent.tokens += input + output;
    this.spent.cost_usd = Number((this.spent.cost_usd + costUsd).toFixed(12));
    this.spent.tool_calls += turns.reduce((sum, { toolCalls }) => sum + toolCalls.length, 0);
    return { inputTokens: input, outputTokens: output, costUsd: hasPrice(model) ? costUsd : null };
  }

  usage(): Partial<Usage> {
    const counted = 'counted by the gateway';
    const estimate = this.isEstimated ? `, or ${BYTES_PER_TOKEN} bytes a token where it gave none` : '';
    return {
      modelCalls: this.spent.model_calls,
      toolCalls: this.spent.tool_calls,
      retries: this.retries,
      tokens: this.spent.tokens,
      costUsd: this.isUnpriced ? null : this.spent.cost_usd,
      methods: {
        modelCalls: counted,
        toolCalls: counted,
        retries: counted,
        tokens: `the provider's counts${estimate}`,
        ...(!this.isUnpriced && { costUsd: "tokens at the competition's prices" }),
      },
    };
  }
}
