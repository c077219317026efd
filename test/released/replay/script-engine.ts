// What needs an engine: a small competition goes through every phase. Add steps at the end: a step is known by its order.
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { importBusybox } from '../../support/engines/busybox.ts';
import { freePort, startServer } from '../../support/engines/remote-engines.ts';
import { testDockerHost } from '../../support/engines/rig.ts';
import { BY, DECIDED, WHY } from './arguments.ts';
import { maskDiagnoses, maskMeasured, onlyTypes, typesOf } from './masks.ts';
import { PROPOSED, RIGHT, smallCup } from './small-cup.ts';
import type { Take } from './take.ts';

const NEGATIVE = 'right/double/negative';
const BUNDLED = join(import.meta.dirname, '../../../cases');

async function withSmallCup(take: Take, work: (cup: string, image: string) => Promise<void>) {
  const { tag, remove } = importBusybox();
  take.marks.set(tag, '<image>').set(testDockerHost, '<engine>');
  take.maskField = maskMeasured;
  // One at a time, so that attempts are numbered alike in every pass.
  await take.prepare('engines', 'set', testDockerHost, '--slots', '1');
  try {
    await work(take.write('cup', smallCup(tag)), tag);
  } finally {
    remove();
  }
}

/** Patches come in the order of their pseudonyms, which differ from pass to pass. */
const byOutput = (tests) =>
  tests.map((test) => ({ ...test, patches: test.patches.toSorted((a, b) => a.output.length - b.output.length) }));

/** `demo` keeps a copy that has all its files, so this one's rules leave only the small case to judge. */
function shrunkDemo(take: Take, image: string) {
  cpSync(BUNDLED, take.path('demo'), { recursive: true });
  const files = smallCup(image);
  files['competition.yaml'] += '  - { id: idle, scoring: build-success-rate }\n';
  for (const team of readdirSync(join(BUNDLED, 'entries'))) files[`entries/${team}/entry.yaml`] = 'tracks: [idle]\n';
  for (const id of readdirSync(join(BUNDLED, 'cases'))) files[`cases/${id}/case.yaml`] = 'track: idle\nbroken: yes\n';
  return take.write('demo', files);
}

/** A competition of its own, whose only image Patchcourt makes and may therefore remove. */
async function manageImages(take: Take, image: string) {
  const files = smallCup(image);
  const cup = take.write('made', {
    ...files,
    'cases/double/case.yaml': files['cases/double/case.yaml'].replace(/image: .*/, 'dockerfile: Dockerfile'),
    'cases/double/Dockerfile': `FROM ${image}\nENV MADE=yes\n`,
  });
  await take.cli('images list', [cup]);
  await take.cli('images make', [cup], { mask: typesOf('arch') });
  await take.cli('images prune', [cup, '--all'], { mask: typesOf('bytes') });
}

function engineCommands(take: Take) {
  return withSmallCup(take, async (cup, image) => {
    const cli = take.cli.bind(take);
    await cli('doctor', [cup], { mask: maskDiagnoses });
    await cli('tests generate', [cup, take.write('inputs', { 'seven.in': '7\n' }), '--case', 'double']);
    await cli('check', [cup, '--seal', '--tries', '1']);
    await cli('export-kit', [cup, '--out', take.path('kit')]);
    await cli('try', [cup, '--case', 'double', '--patch', take.write('mine', { 'double/1.diff': RIGHT })]);
    await cli('freeze', [cup, ...BY]);
    await cli('run', [cup]);
    await cli('triage rejudge', [cup, '--team', 'right']);
    await cli('triage rejudge', [cup, '--apply', ...DECIDED]);
    await take.prepare('rebuttal', 'packet', cup, '--out', take.path('packet'), ...BY);
    const proposed = take.write('proposed', PROPOSED);
    await cli('rebuttal try', [take.path('packet'), join(proposed, 'double/negative.in'), '--case', 'double'], {
      mask: byOutput,
    });
    await take.prepare('rebuttal', 'add', cup, 'right', proposed);
    await cli('rebuttal check', [cup]);
    const search = [cup, '--rounds', '1', '--seconds', '600'];
    await cli('rebuttal suggest', search);
    await cli('rebuttal suggest', [...search, '--wide'], { mask: onlyTypes });
    await cli('rebuttal accept', [cup, NEGATIVE, ...DECIDED]);
    await cli('rebuttal close', [cup, ...DECIDED]);
    take.write('cup', { 'competition.yaml': smallCup(image)['competition.yaml'].replace('Small', 'Amended') });
    await cli('amend', [cup, '--rules', ...DECIDED]);
    const mask = (report) => ({ ...report, tracks: report.tracks.slice(0, 1) });
    await cli('demo', [shrunkDemo(take, image)], { status: 1, mask });

    const registry = `127.0.0.1:${await freePort()}`;
    take.marks.set(registry, '<registry>');
    take.write('home', { 'engine.json': JSON.stringify({ kubernetes: { probe_image: image } }) });
    const script = join(import.meta.dirname, '../../rig/registry.sh');
    const server = await startServer(
      script,
      [take.write('registry', { '.keep': '' }), registry.split(':')[1]],
      'listening on',
    );
    await cli('images push', [cup, '--registry', `${registry}/cup`]).finally(() => server.kill());
    await manageImages(take, image);
  });
}

function engineRoutes(take: Take) {
  return withSmallCup(take, (cup) =>
    take.serve(cup, async (api) => {
      const ask = api.ask.bind(api);
      const untilFinished = async (route: string, values: object) => {
        const events = await api.events('finished', () => ask(route, values));
        take.keep('GET session/events', 200, events.at(-1), { status: 200 });
      };
      await api.peek('POST journal/reviewer', { name: 'ada' });
      await ask('GET start/health', {}, { mask: maskDiagnoses });
      await ask('POST authoring/tests', {
        case: 'double',
        suite: 'private',
        inputs: await api.drop({ 'seven.in': '7\n' }),
      });
      await ask('POST authoring/check', { cases: ['double'], seal: true });
      await ask('GET authoring/activities');
      await ask('POST authoring/stop');
      await ask('POST agents/kit', { place: await api.drop({ 'kits/notes.txt': '' }) }, { mask: typesOf('folder') });
      await ask('POST dry-run/start', { place: await api.drop({ 'mine/double/1.diff': RIGHT }), cases: ['double'] });
      await api.peek('GET dry-run/latest', {}, ({ run }) => !run.running);
      await ask('GET dry-run/latest');
      await ask('POST dry-run/cancel');
      await ask('POST phases/freeze');
      await untilFinished('POST judging/start', {});
      await ask('GET engines/load');
      await ask('POST judging/cancel');
      await untilFinished('POST triage/rerun', { teams: ['right'], times: 1, blind: false });
      await ask('GET triage/inbox', { blind: false });
      await ask('GET triage/staged');
      // A search ends when no input or no patch is left, and so not by the clock.
      await api.peek('POST triage/decide', { act: { kind: 'disqualify', team: 'right' }, blind: false, ...WHY });
      await ask('POST rebuttal/suggest', { seed: 1, seconds: 60 }, { mask: typesOf('inputsTried') });
      await ask('POST rebuttal/suggest', { seed: 1, seconds: 60, wide: true }, { mask: onlyTypes });
      await ask('POST rebuttal/check');
      await ask('POST rebuttal/stop');
      const { base } = await api.peek('GET rules');
      await api.peek('POST rules/save', { base, edits: [{ path: ['name'], value: 'Amended Cup' }] });
      await ask('POST phases/amend', { rules: true, ...WHY });
      await ask('GET phases');
      await ask('POST start/doctor', {}, { mask: maskDiagnoses });
      // It starts to judge, which closing ends.
      await ask('POST start/demo');
      await api.peek('POST start/close');
    }),
  );
}

/** By the name of the file that holds each one's answers. */
export const ENGINE_SCRIPTS = { 'engine-commands': engineCommands, 'engine-routes': engineRoutes };
