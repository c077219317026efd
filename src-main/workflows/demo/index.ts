export { copyDemo } from './copy-demo.ts';
