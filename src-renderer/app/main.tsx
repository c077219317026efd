import './tokens.css';
import './base.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app.tsx';
import { followSession } from './session.ts';
import { listenForShortcuts } from './shortcuts.ts';
import { followTheme } from './theme.ts';

// Under `serve` the token has become a cookie by now, and should not stay in the address bar or the history.
if (location.search !== '') history.replaceState(null, '', location.pathname + location.hash);

followTheme();
followSession();
listenForShortcuts();

createRoot(document.getElementById('root') ?? document.body).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
