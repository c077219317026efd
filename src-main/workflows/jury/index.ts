export { actingFor } from './acting.ts';
export { addJuror, findJuror, listJurors, withdrawJuror, type Juror } from './jurors.ts';
export { portToServe, recordPort } from './port.ts';
