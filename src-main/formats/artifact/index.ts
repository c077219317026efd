export { allowance } from './allowance.ts';
export { Bytes, withBytes } from './bytes.ts';
export { checkArtifacts } from './check.ts';
export { decompress } from './compression/decompress.ts';
export { inspectArtifact } from './inspect.ts';
export { Listing } from './listing.ts';
