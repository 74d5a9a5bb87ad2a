import type { EditorConfig } from "../../application/ports/editors";
import { claude } from "./claude";
import { codex } from "./codex";
import { cursor } from "./cursor";
import { opencode } from "./opencode";
import { vscode } from "./vscode";

export const EDITORS: readonly EditorConfig[] = [cursor, claude, codex, vscode, opencode];
