import { z } from 'zod';
import { suggest } from '../../lib/index.ts';
import { count, NO_USAGE, numeric, text, type ImportedUsage } from '../../model/index.ts';
import { listKeptAside } from '../files/kept-aside.ts';
import { listFoldersIn } from '../files/names.ts';
import { findYaml, readYaml } from '../yaml/yaml-file.ts';

const METHOD = 'imported by the organizer';

const figure = numeric(z.number().nonnegative()).optional();
const usageSchema = z.strictObject({
  usage: z.array(
    z.strictObject({
      team: text,
      case: text,
      response_seconds: figure,
      agent_seconds: figure,
      cpu_seconds: figure,
      gpu_seconds: figure,
      cost_usd: figure,
      peak_memory_bytes: count.optional(),
      tokens: count.optional(),
    }),
  ),
});

/** usage.yaml lies beside competition.yaml and not in an entry, so that no team can state its own tie-breaks. */
export function readUsage(root: string): ImportedUsage[] {
  const file = findYaml(root, 'usage');
  if (file === null) return [];
  const { value, refuse } = readYaml(file.path, usageSchema);
  const namesIn = (folder: string): string[] => listFoldersIn(root, folder).map(({ name }) => name);
  const known = { team: [...namesIn('entries'), ...namesIn('submissions')], case: namesIn('cases') };
  const removed = { team: listKeptAside(root, 'entry'), case: listKeptAside(root, 'case') };
  const seen = new Set<string>();
  return value.usage.flatMap((row, index) => {
    const pair = { team: row.team.normalize('NFC'), case: row.case.normalize('NFC') };
    for (const key of ['team', 'case'] as const) {
      if (known[key].includes(pair[key])) continue;
      // The rows of a removed team or case count again when it is put back.
      if (removed[key].some(({ name }) => name === pair[key])) return [];
      throw refuse(['usage', index, key], `There is no ${key} "${pair[key]}".`, suggest(pair[key], known[key]));
    }
    if (seen.has(JSON.stringify(pair))) {
      throw refuse(['usage', index], `${row.team} on ${row.case} is given twice.`, 'Keep one of them.');
    }
    seen.add(JSON.stringify(pair));
    const figures = {
      responseSeconds: row.response_seconds ?? null,
      agentSeconds: row.agent_seconds ?? null,
      cpuSeconds: row.cpu_seconds ?? null,
      gpuSeconds: row.gpu_seconds ?? null,
      costUsd: row.cost_usd ?? null,
      peakMemoryBytes: row.peak_memory_bytes ?? null,
      tokens: row.tokens ?? null,
    };
    const methods = Object.entries(figures).flatMap(([name, given]) =>
      given === null ? [] : [[name, METHOD] as const],
    );
    return { ...pair, usage: { ...NO_USAGE, ...figures, methods: Object.fromEntries(methods) } };
  });
}
