export { cleanUp } from './clean-up.ts';
export { pushImages } from './push-images.ts';
