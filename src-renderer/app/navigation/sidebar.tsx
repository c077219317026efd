import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { Keys } from '../../components/text/keys.tsx';
import logo from '../logo.svg';
import { useSession } from '../session/session.ts';
import { href } from './router.ts';
import { SCREEN_GROUPS } from './screen.ts';
import { SCREENS } from './screens.ts';

export function Sidebar({ current, onSearch }: { current: string | undefined; onSearch: () => void }): ReactNode {
  const name = useSession((session) => session.competition?.name);
  const offered = SCREENS.filter((screen) => name !== undefined || screen.standalone);
  return (
    <nav className="sidebar" aria-label="Screens">
      <div className="sidebar-title">
        <img src={logo} alt="" />
        <strong className="truncate" title={name}>
          {name ?? 'Patchcourt'}
        </strong>
      </div>
      <div className="sidebar-tools">
        <button type="button" className="sidebar-search" onClick={onSearch}>
          <Search />
          <span className="spacer">Search</span>
          <Keys keys="Mod+k" />
        </button>
      </div>
      <div className="sidebar-groups">
        {SCREEN_GROUPS.map((group) => {
          const screens = offered.filter(({ sidebar }) => sidebar?.group === group);
          if (screens.length === 0) return null;
          return (
            <div key={group} role="group" aria-label={group} data-last={group === 'App' && name !== undefined}>
              {group !== 'App' && (
                <div className="sidebar-heading" aria-hidden>
                  {group}
                </div>
              )}
              {screens.map(({ id, title, icon: Icon, sidebar }) => (
                <a key={id} href={href(id)} aria-current={id === current ? 'page' : undefined}>
                  <Icon />
                  <span className="spacer">{title}</span>
                  {sidebar?.Count && <sidebar.Count />}
                </a>
              ))}
            </div>
          );
        })}
      </div>
    </nav>
  );
}
