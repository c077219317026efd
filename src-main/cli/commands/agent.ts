import { Option, type Command } from 'commander';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  AGENT_TEMPLATES,
  inspectAgent,
  PACKED_NAME,
  scaffoldAgent,
  type AgentTemplate,
  type Inspection,
} from '../../agent/index.ts';
import { isFolder } from '../../folder/index.ts';
import { describeProblem, InputError, writeAtomically } from '../../lib/index.ts';
import { jsonOption, type JsonFlag } from '../options.ts';
import { answerNo, print, printJson } from '../print/output.ts';

function inspect(path: string): Promise<Inspection> {
  if (existsSync(path)) return inspectAgent(path);
  throw new InputError('There is no such file.', "Give an agent's folder or zip.", { file: path });
}

function report(inspection: Inspection, { json }: JsonFlag, out?: string): void {
  if (!inspection.ok) {
    const problem = describeProblem(inspection.problem);
    if (json) printJson({ ok: false, problems: [problem], warnings: [] });
    else print(problem);
    return answerNo();
  }
  const { manifest, files, warnings, zipHash } = inspection;
  const { name, version } = manifest;
  if (json)
    return printJson({ ok: true, problems: [], warnings, name, version, files, ...(out && { out, sha256: zipHash }) });
  for (const warning of warnings) print(`warning: ${warning}`);
  print(`${name} ${version} is well formed: ${files} files, runs in ${manifest.image ?? 'the managed Python'}.`);
  if (out) print(`Wrote ${out}\nSHA-256 ${zipHash}`);
}

export function register(program: Command): void {
  const agent = program.command('agent').description("start, check and pack a competitor's agent");
  agent
    .command('init')
    .description('write a small working agent')
    .argument('<dir>', 'a new or empty folder')
    .addOption(
      new Option(
        '--template <kind>',
        '`tool` searches with the public tests, on a track with `agent_sandbox: writable`',
      )
        .choices(AGENT_TEMPLATES)
        .default('agent'),
    )
    .addOption(jsonOption())
    .action((folder: string, flags: JsonFlag & { template: AgentTemplate }) => {
      const files = scaffoldAgent(folder, flags.template);
      if (flags.json) return printJson({ folder, files });
      print(`Wrote an agent in ${folder}. Edit src/main.py, then: patchcourt try KIT --case ID --agent ${folder}`);
    });
  agent
    .command('check')
    .description('check an agent as the judge will, without running it')
    .argument('[path]', "the agent's folder or zip", '.')
    .addOption(jsonOption())
    .action(async (path: string, flags: JsonFlag) => report(await inspect(path), flags));
  agent
    .command('pack')
    .description('check an agent and zip it')
    .argument('[dir]', "the agent's folder", '.')
    .option('--out <file>', 'where to write the zip', PACKED_NAME)
    .addOption(jsonOption())
    .action(async (path: string, flags: JsonFlag & { out: string }) => {
      const inspection = await inspect(path);
      const out = isFolder(flags.out) ? join(flags.out, PACKED_NAME) : flags.out;
      if (inspection.ok) writeAtomically(out, inspection.zip);
      report(inspection, flags, out);
    });
}
