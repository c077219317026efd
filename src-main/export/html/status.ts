import type { TrackRanking } from '../../scoring/index.ts';
import { noticesOf } from '../wording.ts';
import { markup, type Markup } from './markup.ts';

export function statusMark({ provisional, unofficial }: TrackRanking, live: boolean): Markup {
  const status = provisional ? 'Provisional' : unofficial ? 'Unofficial' : live ? 'Live' : 'Final';
  return markup`<span class="status ${status.toLowerCase()}">${status}</span>`;
}

export function noticeList(track: TrackRanking): Markup {
  const notices = noticesOf(track).map((notice) => markup`<li>${notice}</li>`);
  return notices.length > 0 ? markup`<ul class="notices">${notices}</ul>` : markup``;
}
