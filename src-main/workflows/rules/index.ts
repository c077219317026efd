export { countAdmittedPatches } from './admitted-patches.ts';
export { previewRules, rulesChangeSchema, rulesFileHash, saveRules, type RulesChange } from './edit-rules.ts';
export { findPatternMatches, type PatternMatches } from './pattern-matches.ts';
export { tracksInUse } from './tracks-in-use.ts';
