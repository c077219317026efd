import { describe } from 'vitest';
import { confinement } from '../sandbox/confinement.ts';
import { conformance } from '../sandbox/conformance.ts';
import { openCluster } from './support.ts';

describe('the Kubernetes runner', () => {
  conformance(openCluster);
  confinement(openCluster);
});
