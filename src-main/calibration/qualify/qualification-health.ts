import type { Calibration, Failure, QualificationResult } from '../../model/index.ts';

const CURES: Partial<Record<QualificationResult, string>> = {
  'fails-otherwise': 'Give the case the image and recipe that were recorded, or replace failure.log.',
  'fails-for-environment':
    'Mend the image or raise the limit. If this is the fault to repair, record it in failure.log.',
  flaky: 'Luck could decide a verdict, so make the failure steady or remove the case.',
};

/** Each makes `check` answer no, and is a weakness. The reason is the qualification's result. */
export function findQualificationProblems({ qualification }: Calibration): Failure[] {
  if (qualification === undefined) return [];
  const { result, message } = qualification;
  return CURES[result] === undefined
    ? []
    : [{ reason: result as Failure['reason'], message: `${message} ${CURES[result]}` }];
}

export function findQualificationWarnings({ qualification, passesAsItStands }: Calibration): Failure[] {
  if (qualification?.result === 'cannot-tell')
    return [{ reason: 'cannot-tell', message: `${qualification.message} Compare the two logs yourself.` }];
  const category = qualification?.recorded?.category ?? 'test';
  if (qualification?.result !== 'builds' || passesAsItStands || category === 'test') return [];
  return [{ reason: 'builds', message: 'The unpatched source builds, although failure.log records a failed build.' }];
}
