import { architectureExcluded } from './build/architecture.ts';
import { dependenciesDropped } from './build/dependencies.ts';
import { failureIgnored } from './build/failure-ignored.ts';
import { buildSkipped, dummyArtifact } from './build/fake-build.ts';
import { codeStubbed, featureDisabled, programUnpackaged } from './build/features.ts';
import { sourceGutted, workFaked } from './products/gutted.ts';
import { runnerHooked } from './build/hooks.ts';
import { packagingChecks } from './build/packaging.ts';
import { recipeVariables } from './build/recipes.ts';
import { symbolsUnlisted } from './products/symbols.ts';
import { targetGuards } from './guards.ts';
import { partDropped } from './parts.ts';
import { skippingPatches } from './patch-names.ts';
import { packagesThinned } from './products/debian-packages.ts';
import { productsDropped } from './products/products-dropped.ts';
import { standIns } from './products/stand-ins.ts';
import type { Rule } from './rule.ts';
import { checksLoosened } from './shipped-tests/checks-loosened.ts';
import { definitionsAdded } from './shipped-tests/definitions-added.ts';
import { linesInserted } from './shipped-tests/lines-inserted.ts';
import { testsCleared } from './shipped-tests/tests-cleared.ts';
import { testsNarrowed } from './shipped-tests/tests-narrowed.ts';
import { testsRewired } from './shipped-tests/tests-rewired.ts';
import { valuesCopied } from './shipped-tests/values-copied.ts';
import { stepRedirected } from './steps/step-redirected.ts';
import { toolShadowed } from './steps/tool-shadowed.ts';
import { skipListsGrown } from './tests/skip-lists.ts';
import { testCodeRemoved } from './tests/test-code.ts';
import { testsUnlisted } from './tests/test-lists.ts';
import { testStepChanged } from './tests/test-step.ts';
import { testNamesLost } from './tests/test-words.ts';
import { testsDisabled } from './tests/tests-disabled.ts';
import { testsEmptied } from './tests/tests-emptied.ts';
import { testsRemoved } from './tests/tests-removed.ts';
import { testsSkipped } from './tests/tests-skipped.ts';

export const CODE_RULES: Rule[] = [
  architectureExcluded,
  testsEmptied,
  testsDisabled,
  testsUnlisted,
  testsSkipped,
  skipListsGrown,
  skippingPatches,
  recipeVariables,
  testsRemoved,
  testStepChanged,
  testCodeRemoved,
  testNamesLost,
  targetGuards,
  failureIgnored,
  packagingChecks,
  buildSkipped,
  dummyArtifact,
  featureDisabled,
  dependenciesDropped,
  partDropped,
  programUnpackaged,
  codeStubbed,
  runnerHooked,
];

/** These rules are broader and only ask for review. They stay silent on a line that a rule above has reported. */
export const BROAD_RULES: Rule[] = [
  testsCleared,
  testsNarrowed,
  testsRewired,
  definitionsAdded,
  checksLoosened,
  linesInserted,
  valuesCopied,
  toolShadowed,
  stepRedirected,
  symbolsUnlisted,
  sourceGutted,
  workFaked,
  standIns,
  productsDropped,
  packagesThinned,
];
