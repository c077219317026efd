import type { Architecture } from '../../model/index.ts';

/** No shell, and no emulator that fails, exits with this status. */
export const TINY_PROGRAM_STATUS = 42;

/**
 * `openat(_, argv[1], O_RDONLY); exit(42)` for each architecture: ELF's number for the machine, and the instructions as
 * their bytes lie in the file.
 */
const PROGRAMS: Record<Architecture, { machine: number; code: string[] }> = {
  x86_64: {
    machine: 62,
    code: [
      '488b742410', // mov rsi, [rsp + 16]
      '31d2', // xor edx, edx
      'b801010000', // mov eax, 257
      '0f05', // syscall
      'bf2a000000', // mov edi, 42
      'b83c000000', // mov eax, 60
      '0f05', // syscall
    ],
  },
  aarch64: {
    machine: 183,
    code: [
      'e10b40f9', // ldr x1, [sp, 16]
      '020080d2', // mov x2, 0
      '080780d2', // mov x8, 56
      '010000d4', // svc 0
      '400580d2', // mov x0, 42
      'a80b80d2', // mov x8, 93
      '010000d4', // svc 0
    ],
  },
  riscv64: {
    machine: 243,
    code: [
      '83350101', // ld a1, 16(sp)
      '13060000', // li a2, 0
      '93088003', // li a7, 56
      '73000000', // ecall
      '1305a002', // li a0, 42
      '9308d005', // li a7, 93
      '73000000', // ecall
    ],
  },
};

const MAGIC = Buffer.from('7f454c46020101'.padEnd(32, '0'), 'hex');
const [FILE_HEADER_BYTES, SEGMENT_HEADER_BYTES] = [64, 56];
const CODE_OFFSET = FILE_HEADER_BYTES + SEGMENT_HEADER_BYTES;
const LOAD_ADDRESS = 0x400000;
const [EXECUTABLE, LOADABLE, READ_AND_EXECUTE, ALIGNMENT] = [2, 1, 5, 0x10000];

function fields(bytesEach: 2 | 4 | 8, ...values: number[]): Buffer[] {
  return values.map((value) => {
    const field = Buffer.alloc(8);
    field.writeUInt32LE(value);
    return field.subarray(0, bytesEach);
  });
}

/** A whole Linux program that needs no library, so that an emulator can be tried with no image and no network. */
export function tinyProgram(arch: Architecture): Buffer {
  const code = Buffer.from(PROGRAMS[arch].code.join(''), 'hex');
  const fileBytes = CODE_OFFSET + code.length;
  return Buffer.concat([
    MAGIC,
    ...fields(2, EXECUTABLE, PROGRAMS[arch].machine),
    ...fields(4, 1), // The version of ELF.
    ...fields(8, LOAD_ADDRESS + CODE_OFFSET, FILE_HEADER_BYTES, 0), // The entry point, the segments, and no sections.
    ...fields(4, 0), // No flags.
    ...fields(2, FILE_HEADER_BYTES, SEGMENT_HEADER_BYTES, 1, 0, 0, 0),
    // The one segment is the whole file.
    ...fields(4, LOADABLE, READ_AND_EXECUTE),
    ...fields(8, 0, LOAD_ADDRESS, LOAD_ADDRESS, fileBytes, fileBytes, ALIGNMENT),
    code,
  ]);
}
