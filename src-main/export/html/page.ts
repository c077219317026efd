import { Markup, markup } from './markup.ts';
import { STYLE } from './style.ts';

/** One file with no script, which loads nothing. `moreStyle` is trusted, and follows the leaderboard's style. */
export function htmlPage(title: string, body: Markup, moreStyle = ''): string {
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${new Markup(STYLE + moreStyle)}</style>
</head>
<body><main>
${body}
</main></body>
</html>
`.text;
}
