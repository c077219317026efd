/** Follows the leaderboard's style, whose colours it uses. */
export const FEEDBACK_STYLE = `
:root { --good: #17753f; --bad: #c0303a; --added: #e3f6e8; --removed: #fde9ea; }
@media (prefers-color-scheme: dark) { :root { --good: #6fd394; --bad: #ff8f96; --added: #16301f; --removed: #3a1c20; } }
a { color: var(--accent); }
h2 { margin-bottom: 8px; }
code, pre { font: 12px/1.5 ui-monospace, Menlo, Consolas, monospace; }
pre { margin: 6px 0 12px; padding: 8px 0; max-height: 420px; overflow: auto; background: var(--page); border: 1px solid var(--line); border-radius: 8px; tab-size: 4; }
pre > span { display: block; width: max-content; min-width: 100%; padding: 0 12px; box-sizing: border-box; }
.added { background: var(--added); }
.removed, .error { background: var(--removed); }
.error { font-weight: 600; }
.header, .soft { color: var(--soft); }
.better, .solved { color: var(--good); }
.worse, .unsolved { color: var(--bad); }
.tracks { display: grid; grid-template-columns: repeat(auto-fit, minmax(260px, 1fr)); gap: 16px 32px; }
.tracks h3 { margin: 0; }
.score { font-size: 30px; font-weight: 600; letter-spacing: -0.02em; margin-right: 8px; }
summary { cursor: pointer; }
.case { border-top: 1px solid var(--line); }
.case > summary { padding: 9px 0; }
.case > summary b { margin: 0 12px 0 6px; unicode-bidi: isolate; }
.case > summary .points { float: right; }
.case > div { padding: 0 0 12px 18px; overflow-wrap: anywhere; }
.case h3 { margin: 10px 0 2px; }
.case h3 span { font-weight: 400; }
.case ul { margin: 4px 0 8px; padding-left: 20px; }
.case div summary { color: var(--soft); font-size: 12px; }
`;
