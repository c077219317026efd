export { allowance } from './allowance.ts';
export { checkArtifacts } from './check.ts';
export { inspectArtifact } from './inspect.ts';
export { Listing } from './listing.ts';
