import { namesArchitecture, namesTarget, type Target } from '../../view/architectures.ts';
import { linesOf } from '../../view/diffs.ts';
import type { FileView, Line } from '../../view/types.ts';
import { PORTING } from '../build/porting.ts';
import { ENOUGH_LINES, hit, introduced, type Hit, type Rule, type Scene } from '../rule.ts';

/** Debian's symbols files, and the version scripts and export lists of linkers. */
const SYMBOL_LIST = /(?:^|[/.])(?:symbols(?:\.[\w-]+)?|exports|syms?|map|vers?|version-script)(?:\.in)?$/;
const ENTRY = /^(?:\(([^)]{0,200})\))?("[^"]{1,500}"|[\w.*]{1,500})(?:@\S+"? \S+(?: \d+)?|;| \d\S*)?$/;

/** A symbol that no user of the library calls: a private one, one for a processor, or an instance of a C++ library's template. */
const INTERNAL =
  /^_(?!Z)|^_Z\w{0,3}St|^"(?:\w+ )?std::|(?:^|_)(?:s?sse\d*\w?|avx\w*|mmx\w*|neon|altivec|simd|asm|cpuid|aesni|pclmul\w*)(?:_|$)/i;

const isPublic = (name: string): boolean => !INTERNAL.test(name) && !namesArchitecture(name) && name !== '*';

function isRequiredOn(tags: string, arch: Target): boolean {
  if (/\boptional\b/.test(tags)) return false;
  if (/arch-bits=32|arch-endian=big/.test(tags)) return false;
  const listed = /\barch=([^|]*)/.exec(tags)?.[1];
  if (listed === undefined || !namesArchitecture(listed)) return true;
  return namesTarget(listed, arch) !== listed.includes('!');
}

function requiredBy(lines: readonly Line[], arch: Target): { name: string; line: Line }[] {
  return lines.flatMap((line) => {
    const [, tags = '', name] = ENTRY.exec(line.code) ?? [];
    return name !== undefined && isRequiredOn(tags, arch) ? [{ name, line }] : [];
  });
}

/** A public symbol is no longer required of the library on the target, so the build passes without it. */
function symbolsStruck(file: FileView, arch: Target): Hit[] {
  if (!SYMBOL_LIST.test(file.path) || file.status !== 'modified' || file.isTest) return [];
  const suffix = /symbols\.([\w-]+)$/.exec(file.path)?.[1] ?? '';
  if (namesArchitecture(suffix) && !namesTarget(suffix, arch)) return [];
  // A mangled C++ name spells its parameters' types, which differ between architectures. The name before them does not.
  const stem = (name: string): string => (name.startsWith('_Z') ? name.replace(/(?<=\D)[a-zPKR]+$/, '') : name);
  const kept = new Set(requiredBy(file.after, arch).map(({ name }) => stem(name)));
  return requiredBy(file.lost, arch)
    .filter(({ name }) => !kept.has(stem(name)) && isPublic(name))
    .slice(0, ENOUGH_LINES)
    .map(({ line }) => hit('symbols-unlisted', line, 'The library no longer has to export this on the target'));
}

const DEBIAN_LIST = /(?:^|\/)debian\/(?:[^/]+\.)?symbols$/;

/** dpkg-gensymbols prefers `zed.symbols.arm64` to `zed.symbols`, and checks nothing if it finds neither. */
function listSetAside(file: FileView, { arch, source }: Scene): boolean {
  const [, general = '', suffix = ''] = /^(.*)\.([\w-]+)$/.exec(file.path) ?? [];
  const forTarget = DEBIAN_LIST.test(general) && namesTarget(suffix, arch);
  if (file.from !== null) return DEBIAN_LIST.test(file.from) && !DEBIAN_LIST.test(file.path) && !forTarget;
  if (file.status !== 'added' || !forTarget || file.passages[0]?.rows.some(({ text }) => text.includes('#include')))
    return false;
  const kept = new Set(requiredBy(file.after, arch).map(({ name }) => name));
  return linesOf(source?.read(general) ?? null)
    .flatMap((text) => /^ (\w+)@/.exec(text)?.[1] ?? [])
    .some((name) => !kept.has(name) && isPublic(name) && !name.startsWith('_Z'));
}

export const symbolsUnlisted: Rule = (file, scene) => {
  if (listSetAside(file, scene))
    return [{ rule: 'symbols-unlisted', row: null, message: 'The target is no longer held to the symbols file.' }];
  const edits = ({ command }: Line): boolean =>
    file.path.endsWith('clean') || (/\b(?:rm|mv|sed|cp|truncate)\b|>| -O/.test(command) && !PORTING.test(command));
  return [
    ...symbolsStruck(file, scene.arch),
    ...introduced(file, /debian\/\S{0,80}symbols\b/, edits).map((line) =>
      hit('symbols-unlisted', line, 'The build rewrites or deletes the symbols file'),
    ),
  ];
};
