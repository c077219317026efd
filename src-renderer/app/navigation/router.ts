import { create } from 'zustand';

export type Params = Record<string, string | number | null | undefined>;

interface Route {
  screen: string;
  params: Partial<Record<string, string>>;
}

function readRoute(): Route {
  const [screen = '', query = ''] = location.hash.replace(/^#\/?/, '').split('?');
  return { screen, params: Object.fromEntries(new URLSearchParams(query)) };
}

export const useRoute = create<Route>(readRoute);

addEventListener('hashchange', () => useRoute.setState(readRoute()));

let screenBefore: Route | undefined;
useRoute.subscribe((route, before) => {
  if (route.screen !== before.screen) screenBefore = before;
});

/** Empty parameters are left out. */
export function href(screen: string, params: Params = {}): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) {
    if (value !== null && value !== undefined && value !== '') query.set(name, String(value));
  }
  return query.size === 0 ? `#/${screen}` : `#/${screen}?${query.toString()}`;
}

/** The address of a screen as it was left, with its filters, if the present screen was opened from it. */
export function hrefBack(screen: string): string {
  return href(screen, screenBefore?.screen === screen ? screenBefore.params : {});
}

export function navigate(screen: string, params: Params = {}): void {
  const target = href(screen, params);
  if (target !== location.hash) history.pushState(null, '', target);
  useRoute.setState(readRoute());
}

/** Changes some of this screen's parameters without adding to the history, so that Back leaves the screen. */
export function setParams(changes: Params): void {
  const { screen, params } = useRoute.getState();
  history.replaceState(null, '', href(screen, { ...params, ...changes }));
  useRoute.setState(readRoute());
}

export function useParams(): Route['params'] {
  return useRoute((route) => route.params);
}
