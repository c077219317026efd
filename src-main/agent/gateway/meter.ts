import {
  COST_METHOD,
  costOf,
  type Limits,
  type ModelSettings,
  type ModelTokens,
  type Usage,
} from '../../model/index.ts';
import type { ChatRequest, ModelReply } from './chat.ts';

export const BYTES_PER_TOKEN = 4;

export type Budget = Pick<Limits, 'model_calls' | 'tool_calls' | 'tokens' | 'cost_usd'>;

export interface Charge {
  inputTokens: number;
  /** Part of `inputTokens`. Absent from what version 1.0 stored. */
  cachedInputTokens?: number;
  outputTokens: number;
  costUsd: number | null;
}

function estimateTokens(value: unknown): number {
  return Math.ceil(Buffer.byteLength(JSON.stringify(value)) / BYTES_PER_TOKEN);
}

/** What one run has spent of its budget. */
export class Meter {
  private readonly budget: Budget;
  private readonly models: readonly ModelSettings[];
  private readonly used = new Map<string, ModelTokens>();
  private readonly spent = { model_calls: 0, tool_calls: 0, tokens: 0, cost_usd: 0 };
  private retries = 0;
  private isEstimated = false;

  constructor(budget: Budget, models: readonly ModelSettings[]) {
    this.models = models;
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
    const counted = usage ?? { input: estimateTokens(request), cachedInput: 0, output: estimateTokens(turns) };
    const { input, cachedInput, output } = counted;
    const total = this.used.get(model.name) ?? { model: model.name, input: 0, cachedInput: 0, output: 0 };
    total.input += input;
    total.cachedInput += cachedInput;
    total.output += output;
    this.used.set(model.name, total);
    this.isEstimated ||= usage === null;
    this.spent.tokens += input + output;
    this.spent.cost_usd = costOf([...this.used.values()], this.models) ?? 0;
    this.spent.tool_calls += turns.reduce((sum, { toolCalls }) => sum + toolCalls.length, 0);
    const costUsd = costOf([{ model: model.name, ...counted }], this.models);
    return { inputTokens: input, cachedInputTokens: cachedInput, outputTokens: output, costUsd };
  }

  usage(): Partial<Usage> {
    const modelTokens = [...this.used.values()];
    const costUsd = costOf(modelTokens, this.models);
    const counted = 'counted by the gateway';
    const estimate = this.isEstimated ? `, or ${BYTES_PER_TOKEN} bytes a token where it gave none` : '';
    return {
      modelCalls: this.spent.model_calls,
      toolCalls: this.spent.tool_calls,
      retries: this.retries,
      tokens: this.spent.tokens,
      costUsd,
      modelTokens,
      methods: {
        modelCalls: counted,
        toolCalls: counted,
        retries: counted,
        tokens: `the provider's counts${estimate}`,
        ...(costUsd !== null && { costUsd: COST_METHOD }),
      },
    };
  }
}
