import { z } from 'zod';

const MENU_NAMES = ['File', 'View', 'Go', 'Run', 'Help'] as const;
export type MenuName = (typeof MENU_NAMES)[number];

/** What the page tells the window around it. */
export const chromeSchema = z.object({
  theme: z.enum(['light', 'dark', 'system']),
  menu: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      menu: z.enum(MENU_NAMES),
      keys: z.array(z.string()),
      enabled: z.boolean(),
    }),
  ),
});
export type Chrome = z.infer<typeof chromeSchema>;

/** What the desktop app can do and a browser cannot. */
export interface Desktop {
  /** Null when the dialog is dismissed. */
  chooseFolder(title: string): Promise<string | null>;
  showInFileManager(path: string): void;
  setChrome(chrome: Chrome): void;
}
