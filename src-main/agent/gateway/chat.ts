import { z } from 'zod';

// Proxies take further keys that choose another model, address or key, or that reach the web.
const FORWARDED = new Set(
  `model messages stream stream_options temperature top_p top_k min_p n stop seed max_tokens max_completion_tokens
  presence_penalty frequency_penalty repetition_penalty logit_bias logprobs top_logprobs response_format tools tool_choice
  parallel_tool_calls functions function_call reasoning_effort reasoning thinking enable_thinking verbosity prediction
  user`.split(/\s+/),
);

// A provider fetches what these name, which would carry a hidden case out of the sandbox, or an answer in.
const ATTACHMENT_KEY = /(^|_)(url|uri|image|video|audio|file|document|source)s?(_|$)/i;
const DESCRIBES_ATTACHMENT = new Set(['type', 'detail', 'format']);

const functionSchema = z.object({ name: z.string().nullish(), arguments: z.string().nullish() });
const messageSchema = z.looseObject({
  role: z.string().nullish(),
  content: z.union([z.string(), z.array(z.looseObject({ type: z.string(), text: z.string().optional() }))]).nullish(),
  tool_calls: z.array(z.looseObject({ index: z.int().optional(), function: functionSchema.optional() })).nullish(),
  function_call: functionSchema.nullish(),
});

const requestSchema = z.looseObject({
  model: z.string().max(200),
  messages: z.array(messageSchema).min(1),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().optional() }).nullish(),
  tools: z.array(z.looseObject({ type: z.literal('function') })).nullish(),
});

const tokens = z.int().nonnegative();
const replySchema = z.object({
  choices: z
    .array(z.object({ index: z.int().default(0), message: messageSchema.nullish(), delta: messageSchema.nullish() }))
    .catch([]),
  usage: z
    .object({
      prompt_tokens: tokens,
      completion_tokens: tokens,
      total_tokens: tokens.catch(0),
      prompt_tokens_details: z.object({ cached_tokens: tokens }).nullable().catch(null),
      // DeepSeek's name for the same count.
      prompt_cache_hit_tokens: tokens.catch(0),
    })
    .nullish()
    .catch(null),
});

export type ChatRequest = z.infer<typeof requestSchema>;

/** A message as the console shows it. */
export interface Turn {
  role: string;
  text: string;
  toolCalls: { name: string; arguments: string }[];
}

function isShallow(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return depth > 0 && Object.values(value).every((inner) => isShallow(inner, depth - 1));
}

/** Null also for JSON that is nested too deeply to be written out again. */
export function parseJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return isShallow(value, 100) ? value : null;
  } catch {
    return null;
  }
}

function pointsOutside(value: unknown, isAttachment: boolean): boolean {
  if (typeof value === 'string') return isAttachment && !value.startsWith('data:');
  if (typeof value !== 'object' || value === null) return false;
  return Object.entries(value).some(([key, inner]) =>
    pointsOutside(inner, (isAttachment && !DESCRIBES_ATTACHMENT.has(key)) || ATTACHMENT_KEY.test(key)),
  );
}

/** The request, less the keys that are not forwarded, or what is wrong with it. */
export function parseRequest(body: string): ChatRequest | string {
  const parsed = requestSchema.safeParse(parseJson(body));
  if (!parsed.success) return `This is no chat completion request: ${z.prettifyError(parsed.error).slice(0, 500)}`;
  const { model, messages } = parsed.data;
  if (pointsOutside(messages, false)) return 'An attachment must be in the message itself, as a data: URL.';
  const forwarded = Object.fromEntries(Object.entries(parsed.data).filter(([key]) => FORWARDED.has(key)));
  // An agent may ask the provider not to keep a hidden case, but never to keep one.
  return { ...forwarded, ...('store' in parsed.data && { store: false }), model, messages };
}

/** Adds a whole message, or a streamed piece of one. */
function addTo(turn: Turn, { content, tool_calls, function_call }: z.infer<typeof messageSchema>): Turn {
  turn.text += Array.isArray(content)
    ? content.map(({ type, text }) => text ?? `[${type}]`).join('\n')
    : (content ?? '');
  for (const { index, function: part } of tool_calls ??
    (function_call ? [{ index: 0, function: function_call }] : [])) {
    const at = Math.max(0, Math.min(index ?? Infinity, turn.toolCalls.length));
    const call = (turn.toolCalls[at] ??= { name: '', arguments: '' });
    call.name += part?.name ?? '';
    call.arguments += part?.arguments ?? '';
  }
  return turn;
}

export function turnsOf({ messages }: ChatRequest): Turn[] {
  return messages.map((message) => addTo({ role: message.role ?? 'user', text: '', toolCalls: [] }, message));
}

/** Puts a provider's answer together, from one body or from the events of a stream. */
export class ModelReply {
  usage: { input: number; cachedInput: number; output: number } | null = null;
  private readonly choices = new Map<number, Turn>();

  get turns(): Turn[] {
    return [...this.choices.values()];
  }

  /** Says whether this piece held the usage and nothing else. */
  add(json: string): boolean {
    const { choices = [], usage } = replySchema.safeParse(parseJson(json)).data ?? {};
    if (usage) {
      // Some providers count a model's thinking only in the total.
      const output = Math.max(usage.completion_tokens, usage.total_tokens - usage.prompt_tokens);
      const cached = usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens;
      this.usage = { input: usage.prompt_tokens, cachedInput: Math.min(cached, usage.prompt_tokens), output };
    }
    for (const { index, message, delta } of choices) {
      const turn = this.choices.get(index) ?? { role: 'assistant', text: '', toolCalls: [] };
      this.choices.set(index, addTo(turn, message ?? delta ?? {}));
    }
    return Boolean(usage) && choices.length === 0;
  }
}
