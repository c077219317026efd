import type { Command } from 'commander';
import { resolve } from 'node:path';
import type { Architecture } from '../../model/index.ts';
import { engineSettings, ownEngines, saveEngineSettings, type DockerChoice } from '../../sandbox/index.ts';
import { jsonOption, parseArch, parsePositiveWhole, type JsonFlag } from '../options.ts';
import { print, printJson, printTable } from '../print/output.ts';

interface DockerFlags {
  arch?: Architecture;
  tlsFolder?: string;
  sshConfig?: string;
  slots?: number;
}

interface ClusterFlags {
  context?: string;
  namespace?: string;
  registry?: string;
  pullSecret?: string;
  arch?: Architecture;
  emulate?: Architecture[];
  slots?: number;
}

function architectures(names: string): Architecture[] {
  return names === '' ? [] : names.split(',').map(parseArch);
}

function show({ json }: JsonFlag = {}): void {
  const settings = engineSettings.read();
  if (json) return printJson(settings);
  const { context, namespace, slots } = settings.kubernetes;
  const counted = (count: number | null): string => String(count ?? 'what fits');
  printTable(
    ['Runner', 'Takes', 'Engine', 'Slots'],
    [
      ...ownEngines(settings).map(([arch, own]) => ['docker', arch, own.docker_host ?? '', counted(own.slots)]),
      ['docker', 'the rest', settings.docker_host ?? 'as Docker finds it', counted(settings.slots)],
      ['kubernetes', 'all', [context ?? 'the current context', namespace].filter(Boolean).join(', '), counted(slots)],
    ],
  );
  print(`\nThe default runner is ${settings.runner}. These settings are in ${engineSettings.path()}.`);
}

function setDocker(address: string | null, { arch, tlsFolder, sshConfig, slots }: DockerFlags): void {
  const settings = engineSettings.read();
  const choice: DockerChoice = {
    docker_host: address,
    tls_folder: tlsFolder ? resolve(tlsFolder) : null,
    ssh_config: sshConfig ? resolve(sshConfig) : null,
    slots: slots ?? null,
  };
  const others = Object.entries(settings.architectures).filter(([name]) => name !== arch);
  const own = Object.fromEntries(address === null ? others : [...others, [arch, choice]]) as unknown;
  saveEngineSettings(arch === undefined ? { ...settings, ...choice } : { ...settings, architectures: own });
  show();
}

function setCluster({ pullSecret, ...flags }: ClusterFlags): void {
  const settings = engineSettings.read();
  const given = Object.entries({ ...flags, pull_secret: pullSecret }).filter(([, value]) => value !== undefined);
  const changes = Object.fromEntries(given.map(([key, value]) => [key, value === '' ? null : value]));
  saveEngineSettings({ ...settings, kubernetes: { ...settings.kubernetes, ...changes } });
  show();
}

export function register(program: Command): void {
  const engines = program.command('engines').description('choose where the work runs, in your own settings');
  engines.command('list', { isDefault: true }).description('show the choices').addOption(jsonOption()).action(show);
  engines
    .command('set')
    .description('choose a Docker engine')
    .argument('<address>', 'such as ssh://judge@arm-server or tcp://server:2376')
    .option('--arch <arch>', 'only for cases of this architecture', parseArch)
    .option('--tls-folder <folder>', 'holds ca.pem, cert.pem and key.pem')
    .option('--ssh-config <file>', 'read in place of ~/.ssh/config')
    .option('--slots <n>', 'sandboxes at once', parsePositiveWhole)
    .action(setDocker);
  engines
    .command('unset')
    .description('forget a Docker engine')
    .option('--arch <arch>', 'the one for this architecture', parseArch)
    .action((flags: DockerFlags) => setDocker(null, flags));
  engines
    .command('cluster')
    .description('set up Kubernetes; an empty value clears a setting')
    .option('--context <name>', 'a context of your kubeconfig')
    .option('--namespace <name>', 'where the pods go')
    .option('--registry <prefix>', 'where `images push` puts the images')
    .option('--pull-secret <name>', 'the Secret with which nodes pull them')
    .option('--arch <arch>', 'for cases that name none', parseArch)
    .option('--emulate <archs>', 'architectures that may be emulated, with commas', architectures)
    .option('--slots <n>', 'pods at once for each architecture', parsePositiveWhole)
    .action(setCluster);
  engines
    .command('use')
    .description('choose the default runner, which the console uses too')
    .argument('<runner>', 'docker or kubernetes')
    .action((runner: string) => {
      saveEngineSettings({ ...engineSettings.read(), runner });
      show();
    });
}
