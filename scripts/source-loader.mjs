// Lets Node run the source without a build: node --import ./scripts/source-loader.mjs FILE.ts, or npm run ts -- FILE.ts
// tsx handles the TypeScript, and raw-imports.mjs handles Vite's `?raw`.
import { register } from 'node:module';
import 'tsx';

register('./raw-imports.mjs', import.meta.url);
