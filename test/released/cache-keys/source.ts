// All that the pins take from the source. Everything else goes through the built command.
import { vi } from 'vitest';
import { inputFor } from '../../../src-main/agent/input/agent-input.ts';
import { ImagePin } from '../../../src-main/agent/runtime/image-pin.ts';
import { createApp } from '../../../src-main/api/app.ts';
import { ConsoleSession } from '../../../src-main/api/session/session.ts';
import { AUDIT_VERSION } from '../../../src-main/audit/audit.ts';
import { makeProgram } from '../../../src-main/cli/program.ts';
import { hashImageRequest } from '../../../src-main/competition/frozen/pinned-runner.ts';
import { readRoster } from '../../../src-main/folder/read-roster.ts';
import { runCachedAgent } from '../../../src-main/judge/agents/cached-run.ts';
import { listPairs } from '../../../src-main/judge/pairs.ts';
import { VERSION } from '../../../src-main/lib/installation/version.ts';
import { caseSchema } from '../../../src-main/model/settings/case.ts';
import { competitionSchema } from '../../../src-main/model/settings/competition.ts';
import { entrySchema } from '../../../src-main/model/settings/entry.ts';
import { PROTOCOL } from '../../../src-main/model/vocabulary.ts';
import { BlobStore } from '../../../src-main/store/blob-store.ts';
import { buildKey, calibrationKey, environmentKey, suiteKey, testingKey } from '../../../src-main/trial/keys.ts';
import { prepareCase } from '../../../src-main/trial/prepare-case.ts';
import { readDrafts } from '../../../src-main/workflows/rebuttal/proposals/drafts.ts';

// One object, since `export from` would load the modules before the mocks below.
export const source = {
  createApp,
  ConsoleSession,
  makeProgram,
  readRoster,
  hashImageRequest,
  inputFor,
  runCachedAgent,
  ImagePin,
  buildKey,
  calibrationKey,
  environmentKey,
  suiteKey,
  testingKey,
  listPairs,
  prepareCase,
  caseSchema,
  competitionSchema,
  entrySchema,
  numbers: () => ({ PROTOCOL, AUDIT_VERSION }),
  VERSION,
  readDrafts,
  BlobStore,
};

const held = vi.hoisted(() => ({}) as { PROTOCOL?: number; AUDIT_VERSION?: number });

/** Raising either number changes keys on purpose, so keys are compared under the numbers of their release. */
export function holdNumbers(numbers: typeof held) {
  Object.assign(held, numbers);
}

vi.mock(import('../../../src-main/model/vocabulary.ts'), async (original) => {
  const real = await original();
  return {
    ...real,
    get PROTOCOL() {
      return held.PROTOCOL ?? real.PROTOCOL;
    },
  };
});

vi.mock(import('../../../src-main/audit/audit.ts'), async (original) => {
  const real = await original();
  return {
    ...real,
    get AUDIT_VERSION() {
      return held.AUDIT_VERSION ?? real.AUDIT_VERSION;
    },
  };
});
