export { allowance } from './allowance.ts';
export { checkArtifacts } from './check.ts';
export { summarizeForeignCode, type ForeignFile } from './foreign-code.ts';
export { inspectArtifact, isOpenedByName } from './inspect.ts';
export { ArtifactListing } from './listing.ts';
