// What the scripts say alike.
export const NO_ENGINE = 'unix:///nonexistent/docker.sock';
export const WHY = { reason: 'For the record.' };
export const BY = ['--by', 'ada'];
export const DECIDED = ['--reason', WHY.reason, ...BY];
