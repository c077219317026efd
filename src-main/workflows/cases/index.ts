export { adoptReference, type AdoptionRequest } from './adopt-reference.ts';
export { caseFolderOf, moveCases, readCaseFile, saveCaseFile } from './case-file.ts';
export { calibrationOf, listCaseRows, type CaseRow } from './case-rows.ts';
export { checkCases, DEFAULT_TRIES, isUnchecked, type CaseCheck, type CheckRequest } from './check-cases.ts';
export { generateTests, type GeneratedTests } from './generate-tests.ts';
export { caseFormSchema, createCase, type CaseForm } from './new-case.ts';
