import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isFolder, isLitter } from '../../folder/index.ts';
import { InputError } from '../../lib/index.ts';
import { AGENT_PROTOCOL, MANIFEST_FILE } from './manifest.ts';
import { REQUIREMENTS_FILE } from './requirements.ts';
import starterAgent from './starter_agent.py?raw';
import starterTool from './starter_tool.py?raw';

export const AGENT_TEMPLATES = ['agent', 'tool'] as const;
export type AgentTemplate = (typeof AGENT_TEMPLATES)[number];

const PROGRAMS: Record<AgentTemplate, string> = { agent: starterAgent, tool: starterTool };

function filesOf(name: string, template: AgentTemplate): Record<string, string> {
  return {
    [MANIFEST_FILE]: [
      `schema_version: "${AGENT_PROTOCOL}"`,
      `agent:\n  name: ${JSON.stringify(name)}\n  version: "0.1.0"`,
      'runtime:\n  type: "managed"\n  profile: "python-3.11"',
      'entrypoint:\n  - "python"\n  - "-m"\n  - "src.main"',
      `protocol:\n  version: "${AGENT_PROTOCOL}"\n`,
    ].join('\n'),
    [REQUIREMENTS_FILE]: '# One NAME==VERSION on each line. Each package must have a wheel.\n',
    'README.md': `# ${name}\n\nSay here how the agent works, and which models and tools it uses.\n`,
    'src/__init__.py': '',
    'src/main.py': PROGRAMS[template],
  };
}

/** Writes a small working agent into a new or empty folder, and gives its files. */
export function scaffoldAgent(folder: string, template: AgentTemplate = 'agent'): string[] {
  if (existsSync(folder) && !(isFolder(folder) && readdirSync(folder).every(isLitter))) {
    throw new InputError('Something is here already.', 'Name a new or an empty folder.', { file: folder });
  }
  const files = Object.entries(filesOf(basename(resolve(folder)), template));
  for (const [path, content] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return files.map(([path]) => path);
}
