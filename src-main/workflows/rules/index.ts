export { countAdmittedPatches } from './admitted-patches.ts';
export { previewRules, rulesChangeSchema, rulesFileHash, saveRules, type RulesChange } from './edit-rules.ts';
