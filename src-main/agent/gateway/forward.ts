import type { ServerResponse } from 'node:http';
import type { ChatRequest, ModelReply } from './chat.ts';
import type { Provider } from './provider.ts';

/** A stream always asks for its usage, which is what the budget is counted from. */
export function withUsage(request: ChatRequest): ChatRequest {
  return request.stream ? { ...request, stream_options: { include_usage: true } } : request;
}

/** Hands a provider's answer on, and reads it to its end even when the agent has hung up, so that all of it is counted. */
export async function forwardReply(
  answer: Response,
  response: ServerResponse,
  { request, reply, provider }: { request: ChatRequest; reply: ModelReply; provider: Provider },
): Promise<void> {
  if (answer.body === null || !answer.headers.get('content-type')?.includes('text/event-stream')) {
    const text = provider.redact(await answer.text());
    reply.add(text);
    response.writeHead(200, { 'content-type': 'application/json', 'content-length': Buffer.byteLength(text) });
    return void response.write(text);
  }
  response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-cache' });
  const { createParser } = await import('eventsource-parser');
  const parser = createParser({
    onEvent({ event, id, data }) {
      const isOnlyUsage = reply.add(provider.redact(data));
      if (isOnlyUsage && !request.stream_options?.include_usage) return;
      const fields = [
        event && `event: ${event}`,
        id && `id: ${id}`,
        ...data.split('\n').map((line) => `data: ${line}`),
      ];
      response.write(provider.redact(`${fields.filter(Boolean).join('\n')}\n\n`));
    },
    // Providers send comments to keep the connection open while a model thinks.
    onComment: (comment) => void response.write(provider.redact(`: ${comment}\n\n`)),
  });
  for await (const piece of answer.body.pipeThrough(new TextDecoderStream())) parser.feed(piece);
  // The last event, which holds the usage, may lack its blank line.
  parser.feed('\n\n');
}
