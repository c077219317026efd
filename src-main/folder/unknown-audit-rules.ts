import { relative } from 'node:path';
import { suggest, type Problem } from '../lib/index.ts';
import { AUDIT_RULE_IDS, competitionSchema } from '../model/index.ts';
import { findChild } from './files/names.ts';
import { findRulesFile } from './read-rules.ts';
import { parseYaml, readYaml } from './yaml/yaml-file.ts';

export interface UnknownAuditRule {
  track: string;
  id: string;
  problem: Problem;
  field: string | undefined;
}

/**
 * The keys of `audit.rules` that name neither a built-in rule nor one of the track's patterns. The schema accepts them,
 * because frozen rules, bundles and kits that hold such a key must still open. `text` stands in for the file, before it is saved.
 */
export function findUnknownAuditRules(folder: string, text?: string): UnknownAuditRule[] {
  const file = findRulesFile(folder);
  if (file === null || findChild(folder, 'kit.json')?.kind === 'file') return [];
  const { value, refuse } =
    text === undefined ? readYaml(file, competitionSchema) : parseYaml(text, competitionSchema, file);
  return value.tracks.flatMap(({ id: track, audit }, at) => {
    const known = [...AUDIT_RULE_IDS, ...audit.patterns.map(({ id }) => id)];
    return Object.keys(audit.rules)
      .filter((id) => !known.includes(id))
      .map((id) => {
        const { problem, field } = refuse(
          ['tracks', at, 'audit', 'rules', id],
          `Unknown audit rule "${id}".`,
          suggest(id, known),
        );
        return { track: track.normalize('NFC'), id, field, problem: { ...problem, file: relative(folder, file) } };
      });
  });
}
