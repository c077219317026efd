import type routes from '../../../src-main/api/routes/start.ts';
import { confirm } from '../../components/dialogs/confirm.tsx';
import { call, client } from '../api/client.ts';
import { chooseFolder } from '../api/transfer.ts';
import { navigate } from '../navigation/router.ts';
import { useSession } from './session.ts';

export const startApi = client<typeof routes>('start');

async function mayLeave(): Promise<boolean> {
  if (useSession.getState().progress === null) return true;
  return confirm({
    title: 'Stop the run?',
    message: 'This competition is being judged. What is finished is kept, and the next run takes up the rest.',
    action: 'Stop the run',
  });
}

async function enter(open: () => Promise<unknown>): Promise<void> {
  if (!(await mayLeave())) return;
  await open();
  navigate('overview');
}

export function openPlace(place: string): Promise<void> {
  return enter(() => call(startApi.open.$post({ json: { place } })));
}

export async function openCompetition(): Promise<void> {
  const place = await chooseFolder('Open a competition');
  if (place) await openPlace(place.id);
}

export async function createCompetition(): Promise<void> {
  const place = await chooseFolder('Choose a folder for the new competition');
  if (place) await enter(() => call(startApi.create.$post({ json: { place: place.id } })));
}

export function openDemo(): Promise<void> {
  return enter(() => call(startApi.demo.$post()));
}

export async function closeCompetition(): Promise<void> {
  if (await mayLeave()) await call(startApi.close.$post());
}
