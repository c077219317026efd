import './theme/tokens.css';
import './theme/base.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app.tsx';
import { listenForShortcuts } from './commands/shortcuts.ts';
import { followSession } from './session/session.ts';
import { revealCutText } from './theme/cut-text.ts';
import { followTheme } from './theme/theme.ts';

// Under `serve` the token has become a cookie by now, and should not stay in the address bar or the history.
if (location.search !== '') history.replaceState(null, '', location.pathname + location.hash);

followTheme();
followSession();
listenForShortcuts();
revealCutText();

createRoot(document.getElementById('root') ?? document.body).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
