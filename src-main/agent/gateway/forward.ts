import type { ServerResponse } from 'node:http';
import type { ChatRequest, Reply } from './chat.ts';
import type { Provider } from './provider.ts';

/** A stream always asks for its usage, which is what the budget is counted from. */
export function withUsage(request: ChatRequest): ChatRequest {
  return request.stream ? { ...request, stream_options: { include_usage: true } } : request;
}

/** Hands a provider's answer on, and reads it to its end even when the agent has hung up, so that all of it is counted. */
export async function forwardReply(
  answer: Response,
  response: ServerResponse,
  { request, reply, provider }: { request: ChatRequest; reply: Reply; provider: Provider },
): Promise<void> {
  if (answer.body === null || !answer.headers.get('content-type')?.includes('text/event-stream')) {
    const text = provider.redact(await answer.text());
    reply.add(text);
    response.writeHead(200, { 'content-type': 'application/json', 'content-length': Buffer.byteLength(text) });
    return void response.write(text);
  }
  response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-cache' });
  let unfinished = '';
  const pass = (event: string): void => {
    const text = provider.redact(event);
    const data = text.split(/\r?\n/).flatMap((line) => (line.startsWith('data:') ? line.slice('data:'.length) : []));
    const isOnlyUsage = reply.add(data.join('\n'));
    if (!isOnlyUsage || request.stream_options?.include_usage) response.write(`${text}\n\n`);
  };
  for await (const piece of answer.body.pipeThrough(new TextDecoderStream())) {
    const events = (unfinished + piece).split(/\r?\n\r?\n/);
    unfinished = events.pop() ?? '';
    events.forEach(pass);
  }
  if (unfinished.trim() !== '') pass(unfinished.trimEnd());
}
