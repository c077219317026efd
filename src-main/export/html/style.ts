/** The colour of each label and outcome, best first. */
export const TONES: Record<string, string> = {
  'high-quality': '#1f9358',
  success: '#1f9358',
  correct: '#7cc68d',
  'over-fitting': '#e5b93c',
  incorrect: '#e8803f',
  'build-failure': '#e8803f',
  invalid: '#cf3f47',
  'invalid-output': '#cf3f47',
  'agent-failure': '#a3566f',
  'no-fix': '#a5adba',
  'organizer-fault': '#8660e0',
  cancelled: '#5b8fb0',
};

export const STYLE = `
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --text: #1b2029; --soft: #5a6372; --line: #e2e5ea; --accent: #3558d6; --notice: #fdf4dc; }
@media (prefers-color-scheme: dark) {
  :root { --page: #12151b; --card: #1a1e26; --text: #e6e9ef; --soft: #9ba4b4; --line: #2d333f; --accent: #8aa4ff; --notice: #352d17; }
}
body { margin: 0; background: var(--page); color: var(--text); font: 14px/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums; }
main { max-width: 1080px; margin: auto; padding: 40px 20px; }
h1 { margin: 0; font-size: 30px; letter-spacing: -0.02em; }
h2 { margin: 0; font-size: 19px; }
h3 { margin: 28px 0 0; font-size: 14px; }
p { margin: 4px 0 12px; color: var(--soft); }
section { margin: 24px 0; padding: 24px; background: var(--card); border: 1px solid var(--line); border-radius: 12px; overflow-x: auto; }
.status { margin-left: 8px; padding: 3px 10px; border: 1px solid var(--line); border-radius: 12px; font-size: 12px; vertical-align: 2px; }
.provisional, .notices { background: var(--notice); }
.notices { margin: 12px 0; padding: 10px 14px 10px 30px; border-radius: 8px; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 7px 10px; border-bottom: 1px solid var(--line); text-align: left; }
tbody tr:last-child td { border-bottom: 0; }
th { color: var(--soft); font-size: 12px; font-weight: 500; }
td { unicode-bidi: isolate; }
.number { text-align: right; white-space: nowrap; }
.standings td:nth-child(-n + 3) { font-weight: 600; }
svg { display: block; width: 240px; height: 20px; }
.axis { stroke: var(--line); }
.zero { stroke: var(--soft); }
.interval { stroke: var(--accent); stroke-width: 6; stroke-linecap: round; opacity: 0.3; }
circle { fill: var(--accent); }
rect { fill: var(--tone); stroke: var(--card); stroke-width: 2; }
.key { display: inline-block; margin-right: 14px; white-space: nowrap; }
.key::before { content: ''; display: inline-block; width: 9px; height: 9px; margin-right: 5px; border-radius: 2px; background: var(--tone); }
${Object.entries(TONES)
  .map(([word, tone]) => `.${word} { --tone: ${tone}; }`)
  .join('\n')}
`;
