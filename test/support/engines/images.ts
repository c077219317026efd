import type { Architecture } from '../../../src-main/model/architecture.ts';

// Every distinct list is another image to build, so tests and the bundled competition share these.
export const C = ['gcc', 'libc6-dev', 'make'];
export const PYTHON = ['python3', 'python3-pytest'];
/** What the junit preset asks for. */
const JAVA = ['default-jdk-headless', 'junit5'];
/** Debian's essential packages and nothing more. */
export const MINIMAL = ['coreutils'];

/** The slowest to build come first. */
export const SHARED_IMAGES: { packages: string[]; arch: Architecture }[] = [
  { packages: C, arch: 'aarch64' },
  { packages: JAVA, arch: 'x86_64' },
  { packages: C, arch: 'x86_64' },
  { packages: PYTHON, arch: 'x86_64' },
  // What installs an agent's requirements.
  { packages: [...PYTHON, 'python3-pip'], arch: 'x86_64' },
  { packages: MINIMAL, arch: 'riscv64' },
];
