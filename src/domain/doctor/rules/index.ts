import type { DoctorRule } from "../rule";
import { agentGuideStale } from "./agent-guide-stale";
import { agentGuideUnstamped } from "./agent-guide-unstamped";
import { dictionaryLabelMissing } from "./dictionary-label-missing";
import { dictionaryLabelOrphan } from "./dictionary-label-orphan";
import { dictionaryLanguageMissing } from "./dictionary-language-missing";
import { importUnresolved } from "./import-unresolved";
import { moduleAbstractMissing } from "./module-abstract-missing";
import { moduleEntryUnknown } from "./module-entry-unknown";
import { moduleShapeInvalid } from "./module-shape-invalid";
import { recipeIndexStale } from "./recipe-index-stale";
import { recipeInlineDuplicate } from "./recipe-inline-duplicate";
import { appRootUnknownEntry, libRootUnknownEntry } from "./root-unknown-entry";
import { workspacePredates3 } from "./workspace-predates-3";

export const DOCTOR_RULES: readonly DoctorRule[] = [
  workspacePredates3,
  importUnresolved,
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
