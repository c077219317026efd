import { startRerun } from '../../app/session/judging.ts';
import { confirm } from '../../components/dialogs/confirm.tsx';
import { plural } from '../../components/text/format.ts';
import type { PairIds } from './store.ts';

export async function confirmRerun(pairs: PairIds[]): Promise<void> {
  const agreed = await confirm({
    title: `Rerun ${plural(pairs.length, 'result')}?`,
    message:
      'Everything is built and tested again, without the cache. You then see old against new, and apply or discard.',
    action: 'Rerun',
  });
  if (agreed) await startRerun({ pairs });
}
