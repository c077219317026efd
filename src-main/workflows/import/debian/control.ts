import { DEBIAN_ARCHITECTURE, type Architecture } from '../../../model/index.ts';

/** One paragraph of a control file, by its fields' names in lower case. */
export type Paragraph = Map<string, string>;

function withoutSignature(text: string): string {
  const start = text.search(/^-----BEGIN PGP SIGNED MESSAGE-----$/m);
  const [body, end] = [text.indexOf('\n\n', start), text.indexOf('\n-----BEGIN PGP SIGNATURE', start)];
  return start >= 0 && body >= 0 && end > body ? text.slice(body, end) : text;
}

/** Reads a .dsc or debian/control. A signature around it is passed over, not checked. */
export function parseControl(text: string): Paragraph[] {
  return withoutSignature(text)
    .replace(/^#.*\n?/gm, '')
    .split(/\n[ \t]*\n/)
    .map((block): Paragraph => {
      const fields = [...block.matchAll(/^([^\s:]+):(.*(?:\n[ \t].*)*)/gm)];
      return new Map(fields.map(([, name = '', value = '']) => [name.toLowerCase(), value.trim()]));
    })
    .filter((paragraph) => paragraph.size > 0);
}

function wordsOf(text: string): string[] {
  return text.split(/\s+/).filter((word) => word !== '');
}

/** Debian's names and wildcards: `arm64`, `any`, `linux-any`, `any-arm64`. */
function namesArchitecture(word: string, arch: Architecture): boolean {
  const actual = ['base', 'gnu', 'linux', DEBIAN_ARCHITECTURE[arch]];
  const parts = word.split('-');
  return parts.every((part, index) => part === 'any' || part === actual[actual.length - parts.length + index]);
}

function suitsArchitecture(list: string, arch: Architecture): boolean {
  const words = wordsOf(list);
  const isNamed = words.some((word) => namesArchitecture(word.replace(/^!/, ''), arch));
  return words[0]?.startsWith('!') ? !isNamed : isNamed;
}

/** With no build profile active, a formula holds if any of its `<...>` has only negations. */
function suitsNoProfile(text: string): boolean {
  const groups = [...text.replace(/\([^()]*\)/g, '').matchAll(/<([^<>]*)>/g)];
  return groups.length === 0 || groups.some(([, terms = '']) => wordsOf(terms).every((term) => term.startsWith('!')));
}

/** Its name and version, without `:any` or `:native`, which matter only to a cross build. Null if it is not for this build. */
function alternativeFor(written: string, arch: Architecture): string | null {
  const architectures = /\[([^[\]]*)\]/.exec(written)?.[1];
  if (!suitsNoProfile(written) || (architectures !== undefined && !suitsArchitecture(architectures, arch))) return null;
  const name = /^\s*([a-z0-9][a-z0-9+.-]+)/.exec(written)?.[1];
  const [, operator, version] =
    /\( ?(<<|<=|=|>=|>>|<|>) ?([A-Za-z0-9.+~:-]+) ?\)/.exec(wordsOf(written).join(' ')) ?? [];
  if (name === undefined || operator === undefined) return name ?? null;
  // dpkg still reads the obsolete < and > as <= and >=.
  return `${name} (${operator.replace(/^[<>]$/, '$&=')} ${version})`;
}

/** The relations of a Build-Depends field that hold on an architecture. apt chooses among alternatives, as on Launchpad. */
export function dependenciesOf(field: string, arch: Architecture): string[] {
  return field
    .split(',')
    .map((relation) => relation.split('|').flatMap((written) => alternativeFor(written, arch) ?? []))
    .filter((alternatives) => alternatives.length > 0)
    .map((alternatives) => alternatives.join(' | '));
}

/** The .deb packages that debian/control declares: those for the architecture, and those for all. */
export function binariesOf(control: Paragraph[], arch: Architecture): { own: string[]; all: string[] } {
  const binaries = control.filter((paragraph) => {
    const type = paragraph.get('package-type') ?? paragraph.get('xc-package-type') ?? 'deb';
    return paragraph.has('package') && type === 'deb' && suitsNoProfile(paragraph.get('build-profiles') ?? '');
  });
  const names = (suits: (list: string) => boolean): string[] =>
    binaries.filter((binary) => suits(binary.get('architecture') ?? '')).map((binary) => binary.get('package') ?? '');
  return { own: names((list) => suitsArchitecture(list, arch)), all: names((list) => list === 'all') };
}
