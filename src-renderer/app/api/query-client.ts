import { notifyManager, QueryClient, type QueryKey } from '@tanstack/react-query';

// The default is a timer, before which a second click could repeat an action that does not look busy yet.
notifyManager.setScheduler(queueMicrotask);

export const queryClient = new QueryClient({
  defaultOptions: {
    // The API is on this computer, so it answers offline too. An answer is dropped once no component shows it, so that
    // a preview or a form never opens on old data.
    queries: { networkMode: 'always', gcTime: 0, refetchOnWindowFocus: false },
    mutations: { networkMode: 'always' },
  },
});

/** A request under way may predate the change. It is left to finish, or a slow one would never finish during a run. */
async function refetch(queryKey: QueryKey, isUnderWay: boolean): Promise<void> {
  await queryClient.invalidateQueries({ queryKey, exact: true }, { cancelRefetch: false });
  if (isUnderWay) await refetch(queryKey, false);
}

/** After a change to the competition: fetches again the live resources that are on the screen. */
export function refetchLive(): void {
  queryClient.removeQueries({ type: 'inactive' });
  for (const { queryKey, state } of queryClient.getQueryCache().findAll({ queryKey: ['live'] }))
    void refetch(queryKey, state.fetchStatus === 'fetching');
}

/** When another competition opens: forgets every answer, also those that are still on their way. */
export function forgetAnswers(): void {
  void queryClient.resetQueries();
}
