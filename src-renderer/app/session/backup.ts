import type routes from '../../../src-main/api/routes/backup.ts';
import { confirm } from '../../components/dialogs/confirm.tsx';
import { toast } from '../../components/dialogs/toast.tsx';
import { call, client } from '../api/client.ts';
import { upload } from '../api/transfer.ts';

const api = client<typeof routes>('backup');

/** Through a link, so that the archive streams to the disk and never lies in the page's memory. */
export function saveBackup(): void {
  Object.assign(document.createElement('a'), { href: api.archive.$url().href, download: '' }).click();
}

function chooseArchive(): Promise<File | undefined> {
  const input = Object.assign(document.createElement('input'), { type: 'file' });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve(input.files?.[0]);
    input.click();
  });
}

export async function restoreBackup(): Promise<void> {
  const isSure = await confirm({
    title: 'Restore a backup?',
    message:
      'Its files, results and decisions take the place of this competition’s, which are kept in .patchcourt/replaced. The backup is checked first.',
    action: 'Choose a backup…',
  });
  const file = isSure ? await chooseArchive() : undefined;
  if (file === undefined) return;
  const place = await upload([{ path: file.name, file }]);
  const { createdAt } = await call(api.restore.$post({ json: { place: place.id } }));
  toast(`Restored the backup of ${new Date(createdAt).toLocaleString()}.`);
}
