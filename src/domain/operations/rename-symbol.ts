import type { Draft } from "../editing/draft";
import { reflow } from "../editing/reflow";
import { replaceSpan, type TextEdit } from "../editing/text-edit";
import type { AkanSymbol } from "../symbols/declarations";
import type { SymbolUse } from "../symbols/find-uses";
import { UseFinder } from "../symbols/find-uses";
import type { Link } from "../symbols/links";
import { linkTo, spell } from "../symbols/links";
import type { Reference } from "../syntax/code";
import { capitalise } from "../text/words";
import type { MemberWord } from "../types/member-survey";
import { warnOfTypeErrors, warnOfUses } from "./fields/usage-warnings";
import type { OperationContext } from "./operation";
import { type OpenUse, type Settled, settleUses } from "./settle-uses";
import { declaresMember, NO_TIES, type Ties, tiesOf } from "./ties/follow-members";
import { notesOnTies } from "./ties/notes";
import { placeKey } from "./ties/tied-groups";
import { editsByFile, type FileEdit, offsetAfter, type TypeTrials, withTrials } from "./type-trials";

type Word = Pick<Reference, "kind" | "name" | "start" | "end" | "form">;

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

/** An enum's value can be any text, so it may need other quotes, or quotes where it had none. */
function respelled(draft: Draft, path: string, word: Word, name: string): TextEdit {
  const [text, style] = [draft.text(path), draft.style(path)];
  const isQuoted = /["'`]/.test(text.charAt(word.start - 1));
  const span = isQuoted ? { start: word.start - 1, end: word.end + 1 } : word;
  const before = text.slice(Math.max(0, span.start - 2), span.start);
  if (word.kind === "member" && !isQuoted) {
    const start = before.endsWith(".") && before !== "?." ? span.start - 1 : span.start;
    return { start, end: span.end, text: `[${style.string(name)}]` };
  }
  if (word.kind === "key" || word.kind === "pattern") return replaceSpan(span, style.key(name));
  // A JSX attribute's string has HTML entities and no backslash escapes, so special characters need `{"…"}`.
  const isAttribute = path.endsWith(".tsx") && /\w=/.test(before);
  if (isAttribute) return replaceSpan(span, /["'\\&\p{C}]/u.test(name) ? `{${style.string(name)}}` : `"${name}"`);
  return replaceSpan(span, style.string(name));
}

/** Undefined where the source text differs from the word's value, as with an escape inside a derived name. */
function editOf(draft: Draft, path: string, word: Word, link: Link, to: string): FileEdit | undefined {
  const { name } = link.symbol;
  // `{ price }` becomes `{ cost: price }`. The variable keeps its name, so no other code has to change.
  if (word.form === "shorthand")
    return { path, ...replaceSpan(word, `${draft.style(path).key(spell(link, to))}: ${word.name}`) };
  if (link.symbol.kind === "enum-value" && !(IDENTIFIER.test(name) && IDENTIFIER.test(to)))
    return word.kind === "fragment" ? undefined : { path, ...respelled(draft, path, word, spell(link, to)) };
  const start = word.start + link.before.length;
  const end = start + name.length;
  const isAsRead = draft.text(path).slice(start, end).toLowerCase() === name.toLowerCase();
  return isAsRead ? { path, start, end, text: link.isCapitalised ? capitalise(to) : to } : undefined;
}

function declaredWord(draft: Draft, { kind, path, name, start, end, extent }: AkanSymbol): Word {
  const isBare = extent.start === start && extent.end === end && !/["'`]/.test(draft.text(path).charAt(start - 1));
  return { kind: kind === "enum-value" ? "string" : "key", name, start, end, form: isBare ? "shorthand" : "plain" };
}

/** An open use's own edit is reused, since `settleUses` recognises a renamed use by the identity of its edit. */
function tiedEdits(
  draft: Draft,
  symbol: AkanSymbol,
  words: readonly MemberWord[],
  open: readonly OpenUse[],
  to: string,
): FileEdit[] {
  const { name } = symbol;
  const known = new Map(open.map(({ edit }) => [placeKey(edit), edit]));
  return words.flatMap(({ path, start, isShorthand }) => {
    const word: Word = {
      kind: "key",
      name,
      start,
      end: start + name.length,
      form: isShorthand ? "shorthand" : "plain",
    };
    return known.get(placeKey({ path, start })) ?? editOf(draft, path, word, linkTo(symbol), to) ?? [];
  });
}

export interface RenameOptions {
  /** Something besides its uses depends on the name, so the compiler is asked even if every use is proved. */
  isInDoubt?: boolean;
}

/**
 * Renames the declarations of one thing and its uses. The compiler is asked only about words that the index cannot
 * place and members that may be tied to a field. What neither can settle is listed.
 * Tells whether the compiler checked the result.
 */
export async function renameSymbol(
  draft: Draft,
  symbols: readonly [AkanSymbol, ...AkanSymbol[]],
  to: string,
  context: Pick<OperationContext, "compiler">,
  { isInDoubt }: RenameOptions = {},
): Promise<{ isChecked: boolean }> {
  const [symbol] = symbols;
  const finder = new UseFinder(draft.project, symbols);
  const { uses, searched, unread } = finder.all();
  const edits = symbols.flatMap((each) => editOf(draft, each.path, declaredWord(draft, each), linkTo(each), to) ?? []);
  const open: OpenUse[] = [];
  const left = new Set<SymbolUse>();
  for (const use of uses) {
    const link = use.link ?? use.guess;
    const edit = link && editOf(draft, use.path, use.reference, link, to);
    if (edit && use.link) edits.push(edit);
    else left.add(use);
    const probe = use.guess && editOf(draft, use.path, use.reference, use.guess, `${to}Unknown`);
    if (edit && probe) open.push({ use, edit, probe });
  }
  const module = draft.project.moduleHolding(symbol.path);
  const ask = async (trials: TypeTrials): Promise<Settled & { ties: Ties }> => {
    const reach = [...new Set([...finder.filesInReach(), ...uses.map(({ path }) => path)])];
    const ties =
      symbol.kind === "field" ? await tiesOf(draft, trials, { name: symbol.name, proved: edits, reach }) : NO_TIES;
    const kept = new Set(ties.kept.map(placeKey));
    const isKept = ({ edit }: OpenUse): boolean => kept.has(placeKey(edit));
    const outcome = await settleUses(trials, {
      certain: edits,
      open: open.filter((each) => !isKept(each)),
      watched: [...new Set([...reach, ...ties.watched])],
      tied: tiedEdits(draft, symbol, ties.words, open, to),
    });
    return { ...outcome, settled: [...outcome.settled, ...open.filter(isKept).map(({ use }) => use)], ties };
  };
  const mayBeTied = (): boolean =>
    symbol.kind === "field" && searched.some((path) => declaresMember(draft.project, path, symbol.name));
  const answer =
    module && (left.size > 0 || isInDoubt || mayBeTied()) ? await withTrials(draft, context, module, ask) : undefined;
  const broken = answer?.broken ?? [];
  for (const use of answer?.settled ?? []) left.delete(use);
  const byFile = editsByFile(answer?.edits ?? edits);
  const unsettled = [...left].filter(
    ({ path, reference }) => !broken.some((error) => error.path === path && error.start === reference.start),
  );
  const unproven = unsettled.map(({ path, reference }) => ({ path, start: reference.start }));
  const notes = answer ? notesOnTies(answer.ties, { ...answer, unproven, from: symbol.name, to }) : [];
  const listed = [...unproven, ...broken, ...notes];
  const layouts = new Map<string, TextEdit[]>();
  for (const [path, own] of byFile) {
    const earlier = draft.text(path);
    draft.edit(path, own, own.map(({ text }) => text).join(" "));
    const pinned = listed.flatMap((place) => (place.path === path ? [offsetAfter(own, place.start)] : []));
    layouts.set(path, reflow(draft, path, earlier, pinned));
  }
  const moved = (path: string, offset: number): number =>
    offsetAfter(layouts.get(path) ?? [], offsetAfter(byFile.get(path) ?? [], offset));
  warnOfUses(
    draft,
    symbol,
    unsettled.map((use) => ({ ...use, reference: { ...use.reference, start: moved(use.path, use.reference.start) } })),
    unread,
  );
  warnOfTypeErrors(
    draft,
    broken.map((error) => ({ ...error, start: moved(error.path, error.start) })),
  );
  if (answer?.ties.failure)
    draft.warn(
      "workflow-usage-unchecked",
      `No type was searched for members that are tied to the field. ${answer.ties.failure}`,
    );
  for (const { code, message, path, start } of notes) draft.warn(code, message, path, moved(path, start));
  return { isChecked: answer !== undefined };
}
