import { formatScore, htmlPage, markup, type Markup } from '../../../../export/index.ts';
import { describeScores } from '../../validation/version-scores.ts';
import type { TeamFeedback, TrackFeedback } from '../types.ts';
import { casesOfThisVersion, countsOf, noticesOf, WITHHELD } from '../wording.ts';
import { caseList } from './cases.ts';
import { FEEDBACK_STYLE } from './style.ts';

const ARROWS = { better: '▲', worse: '▼', same: '=' };

function section(title: string, body: Markup): Markup {
  return markup`<section>\n<h2>${title}</h2>\n${body}\n</section>\n`;
}

function table(titles: readonly string[], rows: readonly (Markup | string)[][]): Markup {
  const head = titles.map((title) => markup`<th scope="col">${title}</th>`);
  const body = rows.map((row) => markup`<tr>${row.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`);
  return markup`<table><thead><tr>${head}</tr></thead><tbody>\n${body}</tbody></table>`;
}

function trackPart(track: TrackFeedback): Markup {
  const standing = [track.rank !== null && `rank ${track.rank}`, track.provisional && 'provisional'].filter(Boolean);
  const keys = countsOf(track).flatMap(([word, count]) =>
    word === 'judged' ? [] : markup`<span class="key ${word}">${count} ${word}</span> `,
  );
  return markup`<div><h3>Score in ${track.track}</h3><span class="score">${formatScore(track, track.score)}</span>
<span class="soft">${track.score === null ? 'no score yet' : standing.join(', ')}</span><div>${keys}</div></div>`;
}

function scoresSection(title: string, tracks: readonly TrackFeedback[]): Markup | string {
  return tracks.length === 0 ? '' : section(title, markup`<div class="tracks">${tracks.map(trackPart)}</div>`);
}

function changesSection({ since, versions, public: { pending } }: TeamFeedback): Markup | string {
  if (since === null || (since.changes.length === 0 && pending.length > 0)) return '';
  const rows = since.changes.map(({ case: id, before, now, direction }) => [
    id,
    before,
    markup`<span class="${direction}">${ARROWS[direction]} ${now}</span>`,
  ]);
  const scores = describeScores(versions.find(({ number }) => number === since.number)?.scores ?? []);
  return section(
    `Since version ${since.number}`,
    markup`<p>It had ${scores}.</p>
${rows.length > 0 ? table(['Case', 'Then', 'Now'], rows) : markup`<p>Every case ends as it did.</p>`}`,
  );
}

function versionsSection({ versions }: TeamFeedback): Markup | string {
  const rows = versions.map(({ number, received, version, status, scores }) => [
    `${number}`,
    `${received.slice(0, 19).replace('T', ' ')} UTC`,
    markup`<code>${version.slice(0, 12)}</code>`,
    status,
    describeScores(scores),
  ]);
  const titles = ['Version', 'Received', 'Receipt', 'Status', 'Public score'];
  return rows.length === 0 ? '' : section('Versions', table(titles, rows.toReversed()));
}

/** One file that loads nothing. It holds no time of writing, so the same results give the same bytes. */
export function feedbackPage(feedback: TeamFeedback): string {
  const { competition, team, entry_version: version, evaluator, public: open } = feedback;
  const notices = [...noticesOf(feedback), ...(open.withheld ? [WITHHELD] : [])];
  const number = feedback.versions.findLast(({ status }) => status === 'final')?.number;
  const cases = casesOfThisVersion(feedback);
  return htmlPage(
    `${competition}: feedback for ${team}`,
    markup`<h1>Feedback for ${team}</h1>
<p>${competition}, ${number === undefined ? 'entry' : `version ${number}, receipt`} <code>${version.slice(0, 12)}</code></p>
${notices.length > 0 ? markup`<ul class="notices">${notices.map((text) => markup`<li>${text}</li>`)}</ul>` : ''}
${scoresSection('Hidden set', feedback.hidden?.tracks ?? [])}${scoresSection('Public set', open.tracks)}
${changesSection(feedback)}${cases.length > 0 ? section('Public cases', caseList(cases, open.withheld)) : ''}
${versionsSection(feedback)}
<p>Judged by Patchcourt ${evaluator.version}, protocol ${evaluator.protocol.slice(0, 12)}.</p>`,
    FEEDBACK_STYLE,
  );
}
