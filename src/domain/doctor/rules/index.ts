import type { DoctorRule } from "../rule";
import { agentGuideStale } from "./agent-guide-stale";
import { agentGuideUnstamped } from "./agent-guide-unstamped";
import { argumentMissing } from "./argument-missing";
import { argumentOrderInvalid } from "./argument-order-invalid";
import { awaitMissing } from "./await-missing";
import { clientCodeOnServer } from "./client-code-on-server";
import { constantImportCycle } from "./constant-import-cycle";
import { dictionaryLabelMissing } from "./dictionary-label-missing";
import { dictionaryLabelOrphan } from "./dictionary-label-orphan";
import { dictionaryLanguageMissing } from "./dictionary-language-missing";
import { dictionaryPlaceholderMismatch } from "./dictionary-placeholder-mismatch";
import { dictionaryTextUntranslated } from "./dictionary-text-untranslated";
import { enumValueUnknown } from "./enum-value-unknown";
import { errorKeyUnknown } from "./error-key-unknown";
import { exportUnknown } from "./export-unknown";
import { fetchUnknown } from "./fetch-unknown";
import { fieldDefaultInvalid } from "./field-default-invalid";
import { fieldTypeInvalid } from "./field-type-invalid";
import { guardMissing } from "./guard-missing";
import { guardTooOpen } from "./guard-too-open";
import { ignoreInvalid } from "./ignore-invalid";
import { importCrossesBoundary } from "./import-crosses-boundary";
import { importMissing } from "./import-missing";
import { importUnresolved } from "./import-unresolved";
import { injectionInvalid } from "./injection-invalid";
import { labelKeyUnknown } from "./label-key-unknown";
import { lightFieldUnknown } from "./light-field-unknown";
import { methodUnknown } from "./method-unknown";
import { modelRedeclared } from "./model-redeclared";
import { moduleAbstractMissing } from "./module-abstract-missing";
import { moduleEntryUnknown } from "./module-entry-unknown";
import { moduleShapeInvalid } from "./module-shape-invalid";
import { nameClaimedTwice } from "./name-claimed-twice";
import { nameReserved } from "./name-reserved";
import { nameUndefined } from "./name-undefined";
import { pageParamMissing } from "./page-param-missing";
import { placeholderMissing } from "./placeholder-missing";
import { propertyUnknown } from "./property-unknown";
import { recipeIndexStale } from "./recipe-index-stale";
import { recipeInlineDuplicate } from "./recipe-inline-duplicate";
import { appRootUnknownEntry, libRootUnknownEntry } from "./root-unknown-entry";
import { routeExportInvalid } from "./route-export-invalid";
import { secretFieldPlain } from "./secret-field-plain";
import { secretInClient } from "./secret-in-client";
import { secretInLight } from "./secret-in-light";
import { signalServiceMismatch } from "./signal-service-mismatch";
import { sliceReturnsRows } from "./slice-returns-rows";
import { storeMemberUnknown } from "./store-member-unknown";
import { useClientMisplaced } from "./use-client-misplaced";
import { useClientMissing } from "./use-client-missing";
import { workspacePredates3 } from "./workspace-predates-3";

const RULES: readonly DoctorRule[] = [
  workspacePredates3,
  importUnresolved,
  importMissing,
  nameUndefined,
  exportUnknown,
  constantImportCycle,
  labelKeyUnknown,
  errorKeyUnknown,
  placeholderMissing,
  fieldTypeInvalid,
  fieldDefaultInvalid,
  lightFieldUnknown,
  propertyUnknown,
  enumValueUnknown,
  fetchUnknown,
  storeMemberUnknown,
  methodUnknown,
  argumentMissing,
  awaitMissing,
  sliceReturnsRows,
  secretInLight,
  secretInClient,
  secretFieldPlain,
  guardMissing,
  guardTooOpen,
  nameClaimedTwice,
  nameReserved,
  modelRedeclared,
  signalServiceMismatch,
  injectionInvalid,
  argumentOrderInvalid,
  pageParamMissing,
  routeExportInvalid,
  importCrossesBoundary,
  clientCodeOnServer,
  useClientMissing,
  useClientMisplaced,
  appRootUnknownEntry,
  libRootUnknownEntry,
  agentGuideUnstamped,
  agentGuideStale,
  moduleAbstractMissing,
  moduleShapeInvalid,
  moduleEntryUnknown,
  dictionaryLabelMissing,
  dictionaryLabelOrphan,
  dictionaryLanguageMissing,
  dictionaryTextUntranslated,
  dictionaryPlaceholderMismatch,
  recipeInlineDuplicate,
  recipeIndexStale,
];

export const DOCTOR_RULES: readonly DoctorRule[] = [...RULES, ignoreInvalid(RULES.map(({ code }) => code))];
