import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { ConsoleCommand } from '../commands/commands.ts';

export const SCREEN_GROUPS = ['Judge', 'Review', 'Prepare', 'App'] as const;

/** The default export of `features/NAME/screen.tsx` is one of these, or a list of them. */
export interface Screen {
  /** The route: `#/ID`. */
  id: string;
  title: string;
  icon: LucideIcon;
  component: ComponentType;
  /** Its place in the sidebar. `key` is the letter that follows G to go there. */
  sidebar?: { group: (typeof SCREEN_GROUPS)[number]; order: number; key?: string; Count?: ComponentType };
  /** For a screen outside the sidebar: the one to highlight there. */
  parent?: string;
  /** It can be shown while no competition is open. */
  standalone?: boolean;
  /** Offered everywhere. Those that need the screen's state belong in `useCommands`. */
  commands?: ConsoleCommand[];
}
