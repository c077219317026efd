export { cleanUp } from './clean-up.ts';
export { neededImages, pruneImages } from './manage-images.ts';
export type { ImageSurvey } from './needed-images.ts';
export { pushImages } from './push-images.ts';
