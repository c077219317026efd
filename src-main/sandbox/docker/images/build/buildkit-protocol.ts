import type { MethodDefinition } from '@grpc/proto-loader';
import { once } from 'es-toolkit';

// The few parts of BuildKit's gRPC protocol that a build needs. dockerode has them too, but leaves logs in base64.

const message = (fields: Record<string, [id: number, type: string, rule?: 'repeated']>): object => ({
  fields: Object.fromEntries(Object.entries(fields).map(([name, [id, type, rule]]) => [name, { id, type, rule }])),
});
const service = (method: string, requestType: string, responseType: string, isStream = false): object => ({
  methods: { [method]: { requestType, responseType, requestStream: isStream, responseStream: isStream } },
});

const PROTOCOL = {
  Nothing: message({}),
  Health: message({ status: [1, 'int32'] }),
  Chunk: message({ data: [1, 'bytes'] }),
  Registry: message({ host: [1, 'string'] }),
  Login: message({ username: [1, 'string'], secret: [2, 'string'] }),
  Step: message({ name: [3, 'string'], started: [5, 'Nothing'], completed: [6, 'Nothing'] }),
  Log: message({ text: [4, 'bytes'] }),
  Trace: message({ steps: [1, 'Step', 'repeated'], logs: [3, 'Log', 'repeated'] }),
  'grpc.health.v1.Health': service('Check', 'Nothing', 'Health'),
  'moby.upload.v1.Upload': service('Pull', 'Chunk', 'Chunk', true),
  'moby.filesync.v1.Auth': service('Credentials', 'Registry', 'Login'),
  'moby.buildkit.v1.Control': service('Status', 'Nothing', 'Trace', true),
};

interface Trace {
  steps?: { name?: string; started?: object; completed?: object }[];
  logs?: { text?: Buffer }[];
}

type Service<Method extends string, Response extends object = object> = Record<
  Method,
  MethodDefinition<object, Response>
>;

interface Services {
  'grpc.health.v1.Health': Service<'Check'>;
  'moby.upload.v1.Upload': Service<'Pull'>;
  'moby.filesync.v1.Auth': Service<'Credentials'>;
  'moby.buildkit.v1.Control': Service<'Status', Trace>;
}

export const loadServices = once(async (): Promise<Services> => {
  const { fromJSON } = await import('@grpc/proto-loader');
  return fromJSON({ nested: PROTOCOL }) as unknown as Services;
});

/** The steps that one of BuildKit's progress messages begins, and what running steps have printed. */
export async function describeTrace(base64: string): Promise<string> {
  const { Status } = (await loadServices())['moby.buildkit.v1.Control'];
  const { steps = [], logs = [] } = Status.responseDeserialize(Buffer.from(base64, 'base64'));
  const begun = steps.filter(({ started, completed }) => started && !completed).map(({ name = '' }) => `${name}\n`);
  return [...begun, ...logs.map(({ text }) => text?.toString() ?? '')].join('');
}
