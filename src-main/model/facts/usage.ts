/** What one model read and wrote in one run. `cachedInput` is part of `input`. */
export interface ModelTokens {
  model: string;
  input: number;
  cachedInput: number;
  output: number;
}

/** A figure that was not measured is null, never 0. */
export interface Usage {
  responseSeconds: number | null;
  agentSeconds: number | null;
  cpuSeconds: number | null;
  peakMemoryBytes: number | null;
  gpuSeconds: number | null;
  tokens: number | null;
  costUsd: number | null;
  modelCalls: number | null;
  toolCalls: number | null;
  retries: number | null;
  feedbackBuilds: number | null;
  /** The part of the agent's time that went to other work on the machine. Absent if it was not measured. */
  lostSeconds?: number;
  /** How each figure was measured, by its name here. */
  methods: Record<string, string>;
  /** The cost is worked out from these. Absent if the gateway was not used, and from what version 1.0 stored. */
  modelTokens?: ModelTokens[];
}

export type UsageFigure = Exclude<keyof Usage, 'lostSeconds' | 'methods' | 'modelTokens'>;

export const NO_USAGE: Usage = {
  responseSeconds: null,
  agentSeconds: null,
  cpuSeconds: null,
  peakMemoryBytes: null,
  gpuSeconds: null,
  tokens: null,
  costUsd: null,
  modelCalls: null,
  toolCalls: null,
  retries: null,
  feedbackBuilds: null,
  methods: {},
};
