import { PATCH_LIMITS } from '../../formats/patch/index.ts';
import { InputError, type Hash, type Problem } from '../../lib/index.ts';
import { loadTree, openSource, type Blobs, type Source, type TreeRef } from '../../model/index.ts';
import { readManifest, type Manifest } from './manifest.ts';
import { readRequirements } from './requirements.ts';

/** An agent that is fit to run. */
export interface Agent extends Manifest {
  files: TreeRef;
  /** What the managed runtime installs. */
  requirements: string[];
}

// The header alone, as in a program that handles keys, is no key.
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY( BLOCK)?-----(\s|\\[rn])+(Proc-Type:|[\w+/]{4})/;

function refuseFiles(files: Source): void {
  for (const { path, kind } of files.tree) {
    const steps = path.split('/');
    const refuse = (cause: string, cure: string): InputError => new InputError(cause, cure, { file: path });
    if (kind === 'link') throw refuse('This is a symbolic link.', 'Put a copy in its place.');
    if (steps.includes('.git')) throw refuse('An agent may not bring a .git folder.', 'Take it out.');
    if (steps.includes('.env')) throw refuse('A .env file may hold secrets.', 'Take it out.');
    if (Buffer.byteLength(path) > 512 || steps.some((step) => Buffer.byteLength(step) > PATCH_LIMITS.nameBytes)) {
      throw refuse('This path is too long.', 'Shorten it.');
    }
    if (PRIVATE_KEY.test(files.read(path)?.content.toString('latin1') ?? '')) {
      throw refuse('This file holds a private key.', 'Take it out, and replace the key.');
    }
  }
}

/** Reads an agent's files against the protocol. Throws an `InputError` for the first thing that is wrong. */
export function openAgent(blobs: Blobs, files: TreeRef): Agent {
  const source = openSource(blobs, loadTree(blobs, files));
  const manifest = readManifest(source);
  refuseFiles(source);
  return { ...manifest, files, requirements: manifest.image === null ? readRequirements(source) : [] };
}

// Every version of every team is checked whenever the folder is read.
const wellFormed = new Set<Hash>();

/** Null for an agent that is fit to run. */
export function checkAgent(blobs: Blobs, files: TreeRef): Problem | null {
  try {
    if (!wellFormed.has(files.content)) openAgent(blobs, files);
    wellFormed.add(files.content);
    return null;
  } catch (error) {
    if (error instanceof InputError) return error.problem;
    throw error;
  }
}
