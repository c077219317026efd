import type { Bytes } from '../../lib/index.ts';

export interface MachineCode {
  architecture: string;
  symbols: string[];
}

const MACHINES = new Map([
  [2, 'sparc'],
  [3, 'i386'],
  [8, 'mips'],
  [20, 'ppc'],
  [21, 'ppc64'],
  [22, 's390'],
  [40, 'arm'],
  [43, 'sparc64'],
  [62, 'x86_64'],
  [183, 'aarch64'],
  [243, 'riscv64'],
  [247, 'bpf'],
  [258, 'loongarch'],
]);
const [RELOCATABLE, SHARED] = [1, 3];
const [SYMBOL_TABLE, NO_BITS, DYNAMIC_SYMBOLS] = [2, 8, 11];
const [LOCAL, WEAK] = [0, 2];
const INTERPRETER = 3;
const MOST_SYMBOLS = 1_000_000;
const LONGEST_SYMBOL_BYTES = 1024;
const MOST_NAME_BYTES = 32 << 20;

/** Reads fields whose place and width depend on the file's class. */
class Elf {
  readonly content: Bytes;
  readonly wide: boolean;
  readonly little: boolean;

  constructor(content: Bytes) {
    this.content = content;
    this.wide = content.read(4, 1)[0] === 2;
    this.little = content.read(5, 1)[0] === 1;
  }

  range(offset: number, bytes: number): Bytes {
    if (offset + bytes > this.content.length) throw new Error('it is an ELF file that was cut short');
    return this.content.slice(offset, bytes);
  }

  int(record: Buffer, bytes: number, narrowAt: number, wideAt: number = narrowAt): number {
    const at = this.wide ? wideAt : narrowAt;
    return this.little ? record.readUIntLE(at, bytes) : record.readUIntBE(at, bytes);
  }

  address(record: Buffer, narrowAt: number, wideAt: number): number {
    if (!this.wide) return this.int(record, 4, narrowAt);
    return Number(this.little ? record.readBigUInt64LE(wideAt) : record.readBigUInt64BE(wideAt));
  }

  table(offset: number, count: number, bytes: number): Buffer[] {
    if (count === 0) return [];
    const records = this.range(offset, count * bytes).read(0, Infinity);
    return Array.from({ length: count }, (_none, index) => records.subarray(index * bytes, (index + 1) * bytes));
  }

  sectionContent(section: Buffer): Bytes {
    return this.range(this.address(section, 16, 24), this.address(section, 20, 32));
  }
}

function exportedSymbols(elf: Elf, sections: Buffer[], tableType: number): string[] {
  const table = sections.find((section) => elf.int(section, 4, 4) === tableType);
  const strings = table && sections[elf.int(table, 4, 24, 40)];
  if (table === undefined || strings === undefined) return [];
  const bytes = elf.wide ? 24 : 16;
  const records = elf.sectionContent(table).read(0, MOST_SYMBOLS * bytes);
  const names = elf.sectionContent(strings).read(0, MOST_NAME_BYTES);
  const symbols = new Set<string>();
  let budgetBytes = 2 * names.length;
  for (let at = 0; at + bytes <= records.length && budgetBytes > 0; at += bytes) {
    const symbol = records.subarray(at, at + bytes);
    const binding = elf.int(symbol, 1, 12, 4) >> 4;
    const visible = [0, 3].includes(elf.int(symbol, 1, 13, 5) & 3);
    const defined = elf.int(symbol, 2, 14, 6) !== 0;
    if (binding === LOCAL || !visible || !defined) continue;
    const name = names.subarray(elf.int(symbol, 4, 0)).subarray(0, LONGEST_SYMBOL_BYTES);
    const end = name.includes(0) ? name.indexOf(0) : name.length;
    budgetBytes -= end;
    // An inline function or a template of C++ is there only if the compiler did not inline every call to it.
    const isInline = binding === WEAK && name.toString('latin1', 0, 2) === '_Z';
    if (end > 0 && !isInline) symbols.add(name.toString('utf8', 0, end));
  }
  return [...symbols];
}

function readElf(content: Bytes): MachineCode {
  const elf = new Elf(content);
  const header = elf.range(0, elf.wide ? 64 : 52).read(0, Infinity);
  const [type, machine] = [elf.int(header, 2, 16), elf.int(header, 2, 18)];
  const segments = elf.table(elf.address(header, 28, 32), elf.int(header, 2, 44, 56), elf.wide ? 56 : 32);
  const sections = elf.table(elf.address(header, 32, 40), elf.int(header, 2, 48, 60), elf.wide ? 64 : 40);
  // A file of debugging symbols keeps the segments of its program, without their content.
  if (sections.length === 0) for (const part of segments) elf.range(elf.address(part, 4, 8), elf.address(part, 16, 32));
  for (const section of sections.slice(1)) if (elf.int(section, 4, 4) !== NO_BITS) elf.sectionContent(section);

  const name = MACHINES.get(machine) ?? `ELF machine ${machine}`;
  const isTarget = ['x86_64', 'aarch64', 'riscv64'].includes(name);
  const variant = !isTarget ? '' : !elf.wide ? ' (32-bit)' : !elf.little ? ' (big-endian)' : '';
  const isLibrary = type === SHARED && !segments.some((segment) => elf.int(segment, 4, 0) === INTERPRETER);
  const exports = isLibrary || type === RELOCATABLE;
  return {
    architecture: name + variant,
    symbols: exports ? exportedSymbols(elf, sections, isLibrary ? DYNAMIC_SYMBOLS : SYMBOL_TABLE) : [],
  };
}

function otherFormat(content: Bytes): string | null {
  if (content.length < 8) return null;
  const start = content.read(0, 64);
  const magic = start.readUInt32BE(0);
  // A Java class starts like a universal binary, but its version is higher than any count of architectures.
  const universal = magic === 0xcafebabe && start.readUInt32BE(4) < 45;
  if (universal || [0xfeedface, 0xfeedfacf, 0xcefaedfe, 0xcffaedfe].includes(magic)) return 'Mach-O (macOS)';
  if (content.length < 64 || start.toString('latin1', 0, 2) !== 'MZ') return null;
  return content.text(start.readUInt32LE(60), 4) === 'PE\0\0' ? 'PE (Windows)' : null;
}

/** Null for anything but machine code. Throws for an ELF file that is damaged. */
export function readMachineCode(content: Bytes): MachineCode | null {
  if (content.text(0, 4) === '\x7fELF') return readElf(content);
  const format = otherFormat(content);
  return format === null ? null : { architecture: format, symbols: [] };
}
