import { conformance } from '../sandbox/conformance.ts';
import { openCluster } from './support.ts';

conformance(openCluster);
