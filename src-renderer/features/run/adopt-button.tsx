import { BookCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Attempt } from '../../../src-main/model/index.ts';
import { useAction } from '../../app/api/action.ts';
import { call } from '../../app/api/client.ts';
import { Button } from '../../components/controls/button.tsx';
import { confirm } from '../../components/dialogs/confirm.tsx';
import { toast } from '../../components/dialogs/toast.tsx';
import { attemptsApi } from './api.ts';

export function AdoptButton({ attempt, patch }: { attempt: Attempt; patch: string }): ReactNode {
  const adopt = useAction(async () => {
    const isSure = await confirm({
      title: 'Adopt this patch as the reference?',
      message: `Every repair of ${attempt.case} will be compared with its build, so read it first. The case's results are judged again.`,
      action: 'Adopt',
    });
    if (!isSure) return;
    const { frozen } = await call(attemptsApi[':id'].adopt.$post({ param: { id: `${attempt.id}` }, json: { patch } }));
    toast(`It is now the reference. ${frozen ? 'It counts once you amend the final.' : 'Run again to use it.'}`);
  });
  return (
    <Button icon={BookCheck} disabled={adopt.busy} onClick={() => adopt.run()}>
      Adopt as reference
    </Button>
  );
}
