/** Stands for a figure that was not measured, which is never shown as 0. */
export const MISSING = '–';

type Figure = number | null | undefined;

function formatter(format: (value: number) => string): (value: Figure) => string {
  return (value) => (value === null || value === undefined ? MISSING : format(value));
}

export const formatCount = formatter((count) => count.toLocaleString('en-US'));

export const formatPercent = formatter((share) => `${Number((share * 100).toFixed(1))}%`);

export const formatPoints = formatter((points) => String(Number(points.toFixed(2))).replace('-', '−'));

export const formatUsd = formatter((usd) => `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`);

export const formatSeconds = formatter((seconds) => {
  if (seconds < 0.9995) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 9.95) return `${seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${Math.floor(whole / 3600)} h ${Math.floor((whole % 3600) / 60)} min`;
});

export const formatBytes = formatter((bytes) => {
  const units = ['B', 'KiB', 'MiB', 'GiB', 'TiB'];
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), units.length - 1);
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${units[power]}`;
});

export function formatTime(iso: string | null | undefined): string {
  return iso ? new Date(iso).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }) : MISSING;
}

export function shortHash(hash: string): string {
  return hash.slice(0, 10);
}

export function plural(count: number, noun: string, nouns: string = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : nouns}`;
}

/** `build-failure` becomes `Build failure`. */
export function humanize(code: string): string {
  return code.charAt(0).toUpperCase() + code.slice(1).replaceAll(/[-_]/g, ' ');
}
