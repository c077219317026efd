import { expect, test } from 'vitest';
import { feedbackText } from '../../../src-main/workflows/entries/feedback/feedback-text.ts';
import { makeFeedback } from '../../../src-main/workflows/entries/feedback/feedback.ts';
import { makePacket } from '../../../src-main/workflows/rebuttal/packet/packet.ts';
import { competitionOf, DOUBLE, rulesFile, teamFiles } from '../../support/competitions/competitions.ts';

const PATCHES = {
  right: DOUBLE.fix('echo $((n + n))'),
  squares: DOUBLE.fix('echo $((n * n))'),
  wrong: DOUBLE.fix('echo 0'),
  unbuilt: DOUBLE.fix('if'),
};

test.each(['repair', 'build'])('with `score_visibility: none`, all teams on %s are told the same', async (track) => {
  const competition = competitionOf({
    ...rulesFile({}, {}, { cadence: { deadline: '2999-01-01T00:00:00Z', score_visibility: 'none' } }),
    ...DOUBLE.files('double', { track }),
    ...teamFiles('double', PATCHES),
  });
  await competition.runs.start({ runner: 'host' });
  const told = new Set<string>();
  for (const team of Object.keys(PATCHES)) {
    const feedback = { ...(await makeFeedback(competition, team)), team: '', entry_version: '' };
    expect(feedback.public.cases).toMatchObject([{ outcome: 'judged', patches: [{ label: null }] }]);
    told.add(JSON.stringify(feedback) + feedbackText(feedback));
  }
  expect(told.size).toBe(1);
  await expect(makePacket(competition, {})).rejects.toThrow('until the deadline');
});

test('a team with no score is told no rank', async () => {
  const competition = competitionOf({ ...DOUBLE.files(), ...teamFiles('double', PATCHES) });
  const feedback = await makeFeedback(competition, 'right');
  expect(feedback.public.tracks).toMatchObject([{ score: null, rank: null }]);
  expect(feedbackText(feedback)).not.toMatch(/rank \w/);
});
