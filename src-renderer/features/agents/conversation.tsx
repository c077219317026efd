import { useState, type ReactNode } from 'react';
import type { Exchange, Turn } from '../../../src-main/agent/index.ts';
import { useResource } from '../../app/api/resource.ts';
import { Button } from '../../components/controls/button.tsx';
import { Loaded, Notice } from '../../components/layout/states.tsx';
import { Badge } from '../../components/text/badge.tsx';
import { formatCount, formatSeconds, formatUsd, humanize, plural } from '../../components/text/format.ts';
import { PlainText } from '../../viewers/plain-text.tsx';
import { agentsApi } from './api.ts';
import './conversation.css';

const CHARACTERS_AT_FIRST = 1500;
const ITEMS_AT_FIRST = 40;

/** Shows the start of something long, and four times as much at each press. */
function useShown(total: number, atFirst: number, noun: string): [number, ReactNode] {
  const [shown, setShown] = useState(atFirst);
  const more = total > shown && (
    <div>
      <Button onClick={() => setShown(shown * 4)}>Show more ({plural(total - shown, noun)} left)</Button>
    </div>
  );
  return [shown, more];
}

function Message({ turn: { role, text, toolCalls }, isReply }: { turn: Turn; isReply: boolean }): ReactNode {
  const whole = [text, ...toolCalls.map((call) => `→ ${call.name}(${call.arguments})`)].filter(Boolean).join('\n');
  const [shown, more] = useShown(whole.length, CHARACTERS_AT_FIRST, 'character');
  return (
    <div className="conversation-message stack" data-reply={isReply}>
      <strong className="truncate">{humanize(role)}</strong>
      <p className="mono">
        <PlainText text={whole.slice(0, shown)} />
      </p>
      {more}
    </div>
  );
}

function Call({ exchange, number }: { exchange: Exchange; number: number }): ReactNode {
  const { model, status, seconds, repeated, asked, replies, charge, error } = exchange;
  const [shown, more] = useShown(asked.length, ITEMS_AT_FIRST, 'message');
  const figures = [
    model,
    formatSeconds(seconds),
    charge && `${formatCount(charge.inputTokens)} tokens in, ${formatCount(charge.outputTokens)} out`,
    charge?.cachedInputTokens && `${formatCount(charge.cachedInputTokens)} cached`,
    typeof charge?.costUsd === 'number' && formatUsd(charge.costUsd),
    repeated > 0 && `repeats ${plural(repeated, 'message')} from above`,
  ];
  return (
    <section className="stack" aria-label={`Call ${number}`}>
      <div className="row conversation-call">
        <strong>Call {number}</strong>
        <span className="muted truncate figure">{figures.filter(Boolean).join(' · ')}</span>
        {status !== 200 && <Badge tone="bad">Status {status}</Badge>}
      </div>
      {asked.slice(0, shown).map((turn, at) => (
        <Message key={at} turn={turn} isReply={false} />
      ))}
      {more}
      {replies.map((turn, at) => (
        <Message key={at} turn={turn} isReply />
      ))}
      {error !== null && (
        <Notice tone="warn">
          <PlainText text={error} />
        </Notice>
      )}
    </section>
  );
}

/** What an agent and its model said to each other. */
export function Conversation({ attempt }: { attempt: number }): ReactNode {
  const query = { attempt: String(attempt) };
  const transcript = useResource(agentsApi.transcript, { query }, { live: false });
  const [shown, more] = useShown(transcript.data?.length ?? 0, ITEMS_AT_FIRST, 'call');
  return (
    <Loaded resource={transcript}>
      {(exchanges) => (
        <div className="scroll" tabIndex={0}>
          <div className="stack padded">
            {exchanges.slice(0, shown).map((exchange, at) => (
              <Call key={at} exchange={exchange} number={at + 1} />
            ))}
            {more}
          </div>
        </div>
      )}
    </Loaded>
  );
}
