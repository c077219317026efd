export { readCaseSettings } from './cases/case-settings.ts';
export { controlVersionOf } from './cases/control-version.ts';
export { readLock } from './cases/dependency-lock.ts';
export { imageSourceOf } from './cases/image-source.ts';
export { listLargeLogs } from './cases/large-logs.ts';
export { packagesOfPreset } from './cases/presets/presets.ts';
export { readCase, withoutSeal } from './cases/read-case.ts';
export { readTestSet, type TestFolder } from './cases/read-tests.ts';
export { checkSeal, hashFile, sealCase } from './cases/seal.ts';
export { correctPrograms, noteOnExtras, sharedExtras } from './cases/shared-extras.ts';
export { refuseBroken, warningsForSender } from './entries/entry-problems.ts';
export { readAgent } from './entries/read-agent.ts';
export { namesUnknownTrack, readEntry, readEntrySettings, tracksOfCases } from './entries/read-entry.ts';
export { caseNameOf, matchId, MAX_PATCH_BYTES, PATCH_EXTENSION } from './entries/read-patches.ts';
export {
  checkEntryWouldCount,
  damageOf,
  findDetailsOfVersion,
  findEditedDetails,
  hashVersionFolder,
  loadEntry,
  RECEIPT_FILE,
  SUBMISSIONS_FOLDER,
  type Receipt,
  type SubmittedVersion,
} from './entries/read-submissions.ts';
export { CaseNotNamed, unpackEntry, type SentEntry } from './entries/sent-entry.ts';
export { readVersions } from './entries/read-versions.ts';
export { isZip, readDropped, writeDropped } from './files/dropped.ts';
export { conformJson, identifier, MAX_JSON_BYTES, parseJson, readJsonFile } from './files/json-file.ts';
export { findKeptAside, keepAside, listKeptAside, putBack, type KeptAside } from './files/kept-aside.ts';
export {
  findChild,
  insidePath,
  isFolder,
  isLitter,
  isPortableName,
  isSystemLitter,
  listChildren,
  listFoldersIn,
  nameKey,
  type Child,
} from './files/names.ts';
export { checkFolderName, replacedPathOf, replaceKeepingOld, subfolderOf, withDraft } from './files/placing.ts';
export { listTree, readTree } from './files/read-tree.ts';
export { plainText, readLimited, readText } from './files/saved-text.ts';
export { findDifference, writeFolder } from './files/write-folder.ts';
export { readZip } from './files/zip.ts';
export { initCompetition, startingRules } from './init.ts';
export { describeSize, problemOf, relativeProblem } from './problems.ts';
export { readRoster } from './read-roster.ts';
export { findRulesFile, findTrackId, parseRules, readRules } from './read-rules.ts';
export { OUTLINE, scopeOfCases, type Scope } from './scope.ts';
export { findUnknownAuditRules, type UnknownAuditRule } from './unknown-audit-rules.ts';
export { editYamlText, type YamlEdit } from './yaml/edit-yaml.ts';
export { editYamlFile, retypeFile } from './yaml/rewrite-yaml.ts';
export { refuseTyped } from './yaml/schema-issue.ts';
export { findYaml, MAX_YAML_BYTES, parseYaml, readYaml } from './yaml/yaml-file.ts';
export { readLinkedDiffs } from './entries/linked-diffs.ts';
