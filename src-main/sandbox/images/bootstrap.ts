import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { OrganizerFault } from '../../lib/index.ts';
import { DEBIAN_ARCHITECTURE } from '../../model/index.ts';
import type { ImageRequest } from '../sandbox.ts';
import { shellScript } from '../shell-script.ts';
import type { DebianRecipe } from './debian.ts';
import { noEmulator } from './emulation.ts';
import configureExtracted from './configure-extracted.sh?raw';
import mergeUsr from './merge-usr.sh?raw';
import resolveRelations from './resolve-relations.sh?raw';

const VIRTUAL_PACKAGE = /has no installation candidate/;

type Request = Pick<ImageRequest, 'onProgress' | 'signal'>;

interface Outcome {
  /** Null if it succeeded. */
  errors: string[] | null;
  /** What resolve-relations.sh named. */
  resolved: string[];
}

function variantOptions({ release }: DebianRecipe, names: readonly string[], emulated: boolean): string[] {
  const merged = release === 'bookworm' ? ['usr-is-merged'] : [];
  if (!emulated) return ['--variant=essential', ...names.map((name) => `--include=${name}`)];
  return [
    '--variant=extract',
    ...['?essential', 'mawk', ...merged, ...names].map((name) => `--include=${name}`),
    ...(merged.length > 0 ? [`--setup-hook=${shellScript(mergeUsr)}`] : []),
    '--extract-hook=sh "$PATCHCOURT_HOOK" "$1"',
  ];
}

async function mmdebstrap(
  recipe: DebianRecipe,
  { options, target, env }: { options: string[]; target: string; env: Record<string, string> },
  { onProgress, signal }: Request,
): Promise<Outcome> {
  signal.throwIfAborted();
  const args = [...options, `--arch=${DEBIAN_ARCHITECTURE[recipe.arch]}`, '--verbose', recipe.release, target];
  const child = spawn('mmdebstrap', args, {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: true,
  });
  // It unmounts and cleans up when its whole group is interrupted, as from a terminal.
  const interrupt = (): void => void (child.pid !== undefined && process.kill(-child.pid, 'SIGINT'));
  signal.addEventListener('abort', interrupt);
  const [errors, resolved]: [string[], string[]] = [[], []];
  for (const input of [child.stdout, child.stderr]) {
    createInterface({ input }).on('line', (line) => {
      if (/^(E: |dpkg: error|chroot: )|^ .*Depends: .* but /.test(line))
        errors.push(line.replace(/^E: |^.*?(?=Depends: )/, ''));
      if (/^(I: (?!running )|Get:|Setting up )/.test(line)) onProgress(line.replace(/^I: /, ''));
      resolved.push(...(/^Inst (\S+)/.exec(line)?.slice(1) ?? []));
    });
  }
  await once(child, 'close').finally(() => signal.removeEventListener('abort', interrupt));
  signal.throwIfAborted();
  return { errors: child.exitCode === 0 ? null : errors, resolved };
}

function notMade({ packages, arch, release }: DebianRecipe, errors: readonly string[]): OrganizerFault {
  return new OrganizerFault(
    'image-unavailable',
    `mmdebstrap could not make an image of ${packages.join(', ')} for ${arch}: ${errors[0] ?? 'it gave no cause'}. ` +
      `Check the names against Debian ${release}, and that this machine reaches Debian's archive.`,
  );
}

/** The real packages that apt chooses for the recipe's alternatives, versions and virtual packages. */
async function resolve(recipe: DebianRecipe, request: Request): Promise<string[]> {
  const options = ['--variant=extract', `--extract-hook=${shellScript(resolveRelations)}`];
  const env = { PATCHCOURT_RELATIONS: recipe.packages.join(', ') };
  const { errors, resolved } = await mmdebstrap(recipe, { options, target: '/dev/null', env }, request);
  if (errors !== null) throw notMade(recipe, errors);
  return resolved;
}

/** Makes a root file system from Debian's archive with mmdebstrap, and returns the path of its tar file. */
export async function bootstrapDebian(
  recipe: DebianRecipe,
  emulated: boolean,
  folder: string,
  request: Request,
): Promise<string> {
  const [target, hook] = [join(folder, 'layer.tar'), join(folder, 'configure.sh')];
  await writeFile(hook, configureExtracted);
  const install = async (names: readonly string[]): Promise<Outcome['errors']> => {
    const options = variantOptions(recipe, names, emulated);
    return (await mmdebstrap(recipe, { options, target, env: { PATCHCOURT_HOOK: hook } }, request)).errors;
  };
  // Resolving fetches the archive's lists once more, so names alone are first tried as they are.
  const areNames = recipe.packages.every((relation) => !relation.includes(' '));
  let errors = areNames ? await install(recipe.packages) : null;
  if (!areNames || errors?.some((line) => VIRTUAL_PACKAGE.test(line)))
    errors = await install(await resolve(recipe, request));
  if (errors === null) return target;
  throw emulated && errors.some((line) => line.startsWith('chroot: '))
    ? noEmulator(recipe.arch)
    : notMade(recipe, errors);
}
