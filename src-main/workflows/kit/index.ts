export { exportKit, type KitReport } from './export-kit.ts';
