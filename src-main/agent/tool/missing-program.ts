import type { CaseSettings } from '../../model/index.ts';

/** The status with which a shell says that it found no such program. */
export const NOT_FOUND = 127;

/** For a tool whose image may lack what builds or tests the case. */
export function missingProgramHint({ packages = [] }: CaseSettings): string {
  const needs = packages.length > 0 ? `Debian's ${packages.join(', ')}` : "what the case's own image has";
  return (
    `The scripts run in the tool's image, which may lack a program. The case is built and tested with ${needs}. ` +
    "For the managed runtime, the organizer adds packages with the track's agent_packages."
  );
}
