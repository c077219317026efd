export { groupBy } from './group.ts';
export { compareNatural } from './order.ts';
export { listSome } from './text/list.ts';
export { nameMask } from './text/name-mask.ts';
