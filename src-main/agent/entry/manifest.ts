import { z } from 'zod';
import { MAX_YAML_BYTES, parseYaml } from '../../folder/index.ts';
import { decodeText, InputError } from '../../lib/index.ts';
import { keyword, text, type Source } from '../../model/index.ts';

export const AGENT_PROTOCOL = '0.1';
export const MANIFEST_FILE = 'agent.yaml';

// Far below what a kernel lets one command line hold.
const argument = z
  .string()
  .max(4096)
  .regex(/^[^\0]*$/, 'Leave the NUL character out.');

const manifestSchema = z.object({
  schema_version: keyword([AGENT_PROTOCOL]),
  agent: z.object({ name: text, version: text }),
  runtime: z.object({
    type: keyword(['managed', 'image']),
    profile: text.optional(),
    image: text.max(255).optional(),
  }),
  entrypoint: z.array(argument).min(1).max(16),
  protocol: z.object({ version: keyword([AGENT_PROTOCOL]) }),
});

export interface Manifest {
  name: string;
  version: string;
  /** Null for the managed Python runtime. */
  image: string | null;
  entrypoint: string[];
}

/** One of an agent's small text files, however an editor saved it. Null when it is not there. */
export function readAgentText(files: Source, path: string): string | null {
  const found = files.tree.find((entry) => entry.path.toLowerCase() === path);
  const content = (files.read(path) ?? files.read(found?.path ?? path))?.content;
  if (content === undefined) return null;
  if (content.length > MAX_YAML_BYTES) throw new InputError('This file is over 1 MiB.', 'Shorten it.', { file: path });
  return decodeText(content).replace(/\r\n?/g, '\n');
}

/** The files of which one must exist for `python -m MODULE` or `python FILE` to start. */
function startingFiles([program, first, second]: readonly string[]): string[] {
  if (!/^python3?$/.test(program ?? '') || first === undefined) return [];
  if (first !== '-m') return first.startsWith('-') ? [] : [first.replace(/^(\.|\/agent)\//, '')];
  const module = (second ?? '').replaceAll('.', '/');
  return [`${module}.py`, `${module}/__main__.py`];
}

export function readManifest(files: Source): Manifest {
  const written = readAgentText(files, MANIFEST_FILE);
  if (written === null) {
    const cure = 'Put it at the top, beside src/; `patchcourt agent init` writes one.';
    throw new InputError(`The agent has no ${MANIFEST_FILE}.`, cure);
  }
  const { value, refuse } = parseYaml(written, manifestSchema, MANIFEST_FILE);
  const { agent, runtime, entrypoint } = value;
  if (runtime.type === 'image') {
    if (runtime.image !== undefined) return { ...agent, image: runtime.image, entrypoint };
    throw refuse(['runtime'], 'A runtime of type "image" needs an image.', 'Add `image: NAME`.');
  }
  if ((runtime.profile ?? 'python-3.11') !== 'python-3.11') {
    const cure = 'Use python-3.11, or bring your own with `type: image`.';
    throw refuse(['runtime', 'profile'], `There is no managed runtime "${runtime.profile}".`, cure);
  }
  const starts = startingFiles(entrypoint);
  if (starts.length > 0 && !files.tree.some(({ path }) => starts.includes(path))) {
    throw refuse(['entrypoint'], `The entrypoint needs ${starts[0]}, which is not there.`, 'Add it, or name another.');
  }
  return { ...agent, image: null, entrypoint };
}
