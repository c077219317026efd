import { expect, test } from 'vitest';
import { utcMoment } from '../../src-main/model/settings/fields.ts';

test.each([
  '2027-01-31T23:30:00Z',
  '2027-01-31 23:30 UTC',
  '2027-02-01 00:30 +0100',
  ' 2027-01-31t18:30-05:00',
  '2027-01-31T23:30:00.000z',
])('%j is a time', (written) => expect(utcMoment.parse(written)).toBe('2027-01-31T23:30:00.000Z'));

test.each(['2027-01-31 23:30', '2027-01-31', '2027-02-30T00:00Z'])('%j is none', (written) =>
  expect(utcMoment.safeParse(written).success).toBe(false),
);
