import { Tabs as Radix } from 'radix-ui';
import type { ReactNode } from 'react';
import './layout.css';

export interface Tab {
  id: string;
  title: string;
  count?: ReactNode;
  /** Mounted only while the tab is shown. */
  content: ReactNode;
}

interface TabsProps {
  label: string;
  tabs: Tab[];
  /** An unknown or missing value shows the first tab. */
  value: string | undefined;
  onChange: (id: string) => void;
  actions?: ReactNode;
}

export function Tabs({ label, tabs, value, onChange, actions }: TabsProps): ReactNode {
  const shown = tabs.find((tab) => tab.id === value) ?? tabs[0];
  return (
    <Radix.Root className="fill" value={shown?.id} onValueChange={onChange}>
      <div className="tab-strip">
        <Radix.List aria-label={label}>
          {tabs.map(({ id, title, count }) => (
            <Radix.Trigger key={id} value={id}>
              {title}
              {count !== undefined && <span className="count">{count}</span>}
            </Radix.Trigger>
          ))}
        </Radix.List>
        {actions}
      </div>
      {shown && (
        <Radix.Content key={shown.id} className="fill" value={shown.id}>
          {shown.content}
        </Radix.Content>
      )}
    </Radix.Root>
  );
}
