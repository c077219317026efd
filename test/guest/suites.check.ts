import { confinement } from '../sandbox/confinement.ts';
import { conformance } from '../sandbox/conformance.ts';
import { describeDocker, openTestDocker } from '../support/engines/engines.ts';

describeDocker('conformance', () => conformance(openTestDocker));
describeDocker('confinement', () => confinement(openTestDocker));
