import type { DoctorRule } from "../rule";
import { agentGuideStale } from "./agent-guide-stale";
import { agentGuideUnstamped } from "./agent-guide-unstamped";
import { dictionaryLabelMissing } from "./dictionary-label-missing";
import { dictionaryLabelOrphan } from "./dictionary-label-orphan";
import { dictionaryLanguageMissing } from "./dictionary-language-missing";
import { enumValueUnknown } from "./enum-value-unknown";
import { errorKeyUnknown } from "./error-key-unknown";
import { exportUnknown } from "./export-unknown";
import { fetchUnknown } from "./fetch-unknown";
import { fieldDefaultInvalid } from "./field-default-invalid";
import { fieldTypeInvalid } from "./field-type-invalid";
import { ignoreInvalid } from "./ignore-invalid";
import { importUnresolved } from "./import-unresolved";
import { labelKeyUnknown } from "./label-key-unknown";
import { lightFieldUnknown } from "./light-field-unknown";
import { methodUnknown } from "./method-unknown";
import { moduleAbstractMissing } from "./module-abstract-missing";
import { moduleEntryUnknown } from "./module-entry-unknown";
import { moduleShapeInvalid } from "./module-shape-invalid";
import { propertyUnknown } from "./property-unknown";
import { recipeIndexStale } from "./recipe-index-stale";
import { recipeInlineDuplicate } from "./recipe-inline-duplicate";
import { appRootUnknownEntry, libRootUnknownEntry } from "./root-unknown-entry";
import { secretInLight } from "./secret-in-light";
import { storeMemberUnknown } from "./store-member-unknown";
import { workspacePredates3 } from "./workspace-predates-3";

const RULES: readonly DoctorRule[] = [
  workspacePredates3,
  importUnresolved,
  exportUnknown,
  labelKeyUnknown,
  errorKeyUnknown,
  fieldTypeInvalid,
  fieldDefaultInvalid,
  lightFieldUnknown,
  propertyUnknown,
  enumValueUnknown,
  fetchUnknown,
  storeMemberUnknown,
  methodUnknown,
  secretInLight,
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
  recipeInlineDuplicate,
  recipeIndexStale,
];

export const DOCTOR_RULES: readonly DoctorRule[] = [...RULES, ignoreInvalid(RULES.map(({ code }) => code))];
