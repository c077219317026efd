import { stripVTControlCharacters } from 'node:util';
import { markup, type Markup } from '../../../../export/index.ts';
import { isInterruption } from '../../../../model/index.ts';
import type { CaseFeedback, PatchFeedback } from '../types.ts';
import { pointsText, remarksOn, STALE, verdictOn } from '../wording.ts';

const LOG_LINES = 200;
const OPEN_CASES = 5;
// A page must open in a browser even with a thousand failed cases.
const EVIDENCE_CHARACTERS = 8_000_000;

type Fold = (title: string, body: Markup, isOpen?: boolean) => Markup;

function lines(text: string, kind = ''): Markup {
  return markup`<span class="${kind}">${stripVTControlCharacters(text) || ' '}</span>`;
}

function diffBlock(diff: string): Markup {
  const kindOf = (line: string): string =>
    /^(--- |\+\+\+ |@@|diff |index )/.test(line)
      ? 'header'
      : line[0] === '+'
        ? 'added'
        : line[0] === '-'
          ? 'removed'
          : '';
  const rows = diff.trimEnd().split(/\r?\n/);
  return markup`${rows.map((line) => lines(line, kindOf(line)))}`;
}

function logFold(fold: Fold, name: string, log: string | null, isOpen = false): Markup | string {
  if (log === null || log.trim() === '') return '';
  const all = log.trimEnd().split('\n');
  const title = all.length > LOG_LINES ? `${name}, the last ${LOG_LINES} lines` : name;
  return fold(title, lines(all.slice(-LOG_LINES).join('\n')), isOpen);
}

function errorFold(fold: Fold, error: PatchFeedback['first_error']): Markup | string {
  if (error === null) return '';
  const [before, after] = [error.before, error.after].map((rows) => rows.map((row) => lines(row)));
  const body = markup`${before ?? ''}${lines(error.text, 'error')}${after ?? ''}`;
  return fold(`First error, at line ${error.line} of the build log`, body, true);
}

function patchPart(patch: PatchFeedback, withheld: boolean, fold: Fold): Markup {
  const remarks = remarksOn(patch).map((remark) => markup`<li>${remark}</li>`);
  return markup`<h3>${patch.name}: <span>${verdictOn(patch, withheld)}</span></h3>
${remarks.length > 0 ? markup`<ul>${remarks}</ul>` : ''}${errorFold(fold, patch.first_error)}
${patch.diff === null ? '' : fold('Diff', diffBlock(patch.diff), true)}
${logFold(fold, 'Build log', patch.build_log)}`;
}

function headline(each: CaseFeedback, withheld: boolean): Markup {
  const isNeutral = withheld || each.void || isInterruption(each.outcome);
  const [tone, glyph] = isNeutral ? ['soft', '•'] : each.solved ? ['solved', '✓'] : ['unsolved', '✗'];
  const labels = each.outcome === 'judged' ? each.patches.flatMap(({ label }) => label ?? []) : [];
  const isReviewed = each.patches.some(({ open_findings }) => open_findings.length > 0);
  const points = each.points === null ? '' : pointsText(each.points);
  return markup`<span class="${tone}">${glyph}</span><b>${each.case}</b>
<span class="${tone}">${labels.join(', ') || each.outcome}</span>${isReviewed ? ', under review' : ''}
<span class="points soft">${each.track}${each.void ? ', void' : points && `, ${points}`}</span>`;
}

function casePart(each: CaseFeedback, withheld: boolean, fold: Fold, isOpen: boolean): Markup {
  const said = [
    each.message,
    each.outcome === 'no-fix' ? 'The entry offered no repair.' : null,
    isInterruption(each.outcome) ? "The organizers' side did not finish judging it, and will try again." : null,
    each.stale ? STALE : null,
  ];
  return markup`<details class="case"${isOpen ? ' open' : ''}><summary>${headline(each, withheld)}</summary><div>
${said.map((text) => (text === null ? '' : markup`<p>${text}</p>`))}
${logFold(fold, "The agent's log", each.agent_log, each.message !== null)}
${each.patches.map((patch) => patchPart(patch, withheld, fold))}
<span class="soft">Case version <code>${each.case_version.slice(0, 12)}</code></span>
</div></details>\n`;
}

/** What failed comes first, and the first few failures are unfolded. */
export function caseList(cases: readonly CaseFeedback[], withheld: boolean): Markup {
  let room = EVIDENCE_CHARACTERS;
  const fold: Fold = (title, body, isOpen = false) => {
    room -= body.text.length;
    if (room < 0) return markup`<p>${title}: left out, since this page is full.</p>`;
    return markup`<details${isOpen ? ' open' : ''}><summary>${title}</summary><pre tabindex="0">${body}</pre></details>`;
  };
  const hasFailed = (each: CaseFeedback): boolean => !withheld && !each.solved && each.outcome !== 'no-fix';
  const ordered = cases.toSorted((a, b) => Number(hasFailed(b)) - Number(hasFailed(a)));
  return markup`${ordered.map((each, at) => casePart(each, withheld, fold, hasFailed(each) && at < OPEN_CASES))}`;
}
