import type { FileKind } from './file-kind.ts';
import type { Line } from './types.ts';

const SPEC_SECTION =
  /^%(prep|conf|build|install|check|clean|files|changelog|description|package|generate_buildrequires|(?:pre|post)(?:un|trans)?)(?: |$)/;

/** The section, make target or shell function that this line begins. */
export function sectionBegun(text: string, code: string, kind: FileKind): string | null {
  if (kind === 'spec') {
    // A changelog entry gives its section away even where the hunk does not show the heading.
    return /^\* (Mon|Tue|Wed|Thu|Fri|Sat|Sun) \w{3} /.test(code) ? 'changelog' : (SPEC_SECTION.exec(code)?.[1] ?? null);
  }
  if (kind === 'make' && !text.startsWith('\t')) return /^([^:=]{1,200}?) ?::?(?![:=])/.exec(code)?.[1] ?? null;
  if (kind === 'shell') return /^(?:function )?([\w-]+) ?\(\) ?\{?$/.exec(code)?.[1] ?? null;
  if (kind === 'control') return /^Package: ?(\S+)/i.exec(code)?.[1] ?? null;
  return null;
}

/** The variable that a line's command sets or adds to. Empty if there is none, or if the hunk does not show it. */
export function listOf({ command }: Line): string {
  return /^(?:(?:set|list) ?\((?:APPEND )?|(?=\w+ ?[:+?]?=))(\w+)/.exec(command)?.[1] ?? '';
}

export function isTestSection(section: string | null): boolean {
  return (
    section !== null &&
    !section.startsWith('.') &&
    /(^|[\s_-])(check|tests?|unittests?)($|[\s_-])/i.test(section) &&
    !/clean|\.\w/.test(section)
  );
}

export function isProseSection(section: string | null, kind: FileKind): boolean {
  return kind === 'spec' && (section === 'changelog' || section === 'description');
}
