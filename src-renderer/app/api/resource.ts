import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ScreenProblem } from '../../../src-main/api/index.ts';
import { call, problemOf, type ApiResponse, type BodyOf } from './client.ts';
import { queryClient } from './query-client.ts';

export interface Resource<Data> {
  /** Undefined until the first answer. It stays in place while a newer one is fetched. */
  data: Data | undefined;
  problem: ScreenProblem | null;
  /** There is no answer yet to the present request. */
  loading: boolean;
  reload: () => void;
}

interface ResourceOptions<Data> {
  /** False for what never changes, or is costly to ask for. */
  live?: boolean;
  /** Shows the last request's data until the new request's arrives, as a list under a changing filter should. */
  keepPrevious?: boolean;
  /** A change of this value fetches again, though the request is the same. */
  version?: unknown;
  /** How often to ask again, for what changes with no event from the main process. */
  pollMs?: (data: Data | undefined) => number | false;
}

type Send<Args, Reply> = (args: Args) => Promise<Reply>;

/** `journalLength` says which decisions the answer takes account of. */
async function ask<Reply extends ApiResponse>(
  request: Promise<Reply>,
): Promise<{ data: BodyOf<Reply>; journalLength?: number }> {
  const data = await call(request);
  const length = (await request).headers.get('x-journal-length');
  return length === null ? { data } : { data, journalLength: Number(length) };
}

/** The query's key holds the whole request, so a blind request never gets the answer to one that names the teams. */
function useRequest<Args, Reply extends ApiResponse>(
  address: string,
  send: Send<Args, Reply>,
  args: Args | null,
  { live = true, keepPrevious = false, version, pollMs }: ResourceOptions<BodyOf<Reply>>,
): Resource<BodyOf<Reply>> {
  const enabled = args !== null;
  const queryKey = [live ? 'live' : 'once', address, args, version];
  const { data: answer, isPlaceholderData } = useQuery<{ data?: BodyOf<Reply>; problem?: ScreenProblem }>(
    {
      queryKey,
      enabled,
      // A refusal counts as an answer, so that it replaces the data and stays on the screen during the next request.
      queryFn: () => ask(send(args as Args)).catch((error: unknown) => ({ problem: problemOf(error) })),
      placeholderData: keepPrevious && enabled ? keepPreviousData : undefined,
      refetchInterval: ({ state }) => pollMs?.(state.data?.data) ?? false,
    },
    queryClient,
  );
  const current = isPlaceholderData ? undefined : answer;
  return {
    data: answer?.data,
    problem: current?.problem ?? null,
    loading: enabled && current === undefined,
    reload: () => void queryClient.resetQueries({ queryKey, exact: true }),
  };
}

/** Fetches a route when `args` change and when the competition does. Null `args` fetch nothing. */
export function useResource<Args, Reply extends ApiResponse>(
  route: { $get: Send<Args, Reply>; $url: () => URL },
  args: NoInfer<Args> | null,
  options: ResourceOptions<BodyOf<Reply>> = {},
): Resource<BodyOf<Reply>> {
  return useRequest(`GET ${route.$url().pathname}`, (given: Args) => route.$get(given), args, options);
}

/** Like `useResource`, for a route that takes a body and changes nothing, such as a preview. */
export function usePostedResource<Args, Reply extends ApiResponse>(
  route: { $post: Send<Args, Reply>; $url: () => URL },
  args: NoInfer<Args> | null,
  options: ResourceOptions<BodyOf<Reply>> = {},
): Resource<BodyOf<Reply>> {
  return useRequest(`POST ${route.$url().pathname}`, (given: Args) => route.$post(given), args, options);
}
