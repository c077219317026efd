/** Follows the leaderboard's style. */
export const REPORT_STYLE = `
h3 { margin: 36px 0 6px; font-size: 16px; }
a { color: var(--accent); }
nav ol { margin: 8px 0; padding-left: 20px; }
figure { margin: 18px 0; break-inside: avoid; }
figcaption { margin-bottom: 8px; color: var(--soft); }
figcaption b { color: var(--text); }
figcaption a { white-space: nowrap; }
.wide { overflow-x: auto; }
svg { width: auto; height: auto; }
th { vertical-align: bottom; }
th.number { white-space: normal; }
td.text:first-child { min-width: 12em; }
td.text, p, li, h1, h2 { overflow-wrap: anywhere; }
summary { color: var(--soft); font-size: 12px; cursor: pointer; }
pre { margin: 6px 0; padding: 12px; overflow-x: auto; background: var(--page); border-radius: 8px; font-size: 12px; user-select: all; }
@media print {
  body { background: none; }
  section { padding: 0; border: 0; }
  .latex, a[download] { display: none; }
  svg { max-width: 100%; }
}
`;
