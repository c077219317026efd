import { confinement } from '../sandbox/confinement.ts';
import { openCluster } from './support.ts';

confinement(openCluster);
