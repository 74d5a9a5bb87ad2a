// Asks the compiler where a property's name is written, and between which types its values flow.
import type { CallExpression, Expression, Node, SourceFile } from "typescript-native/ast";
import * as ast from "typescript-native/ast/is";
import type { Checker, NodeHandle, Project, Type } from "typescript-native/async";
import type { Member, MemberFlow, MemberSurvey, MemberWord } from "../../domain/types/member-survey";
import { type FlowSite, innermost, isAssigned, reportedAt, sitesIn, startOfName, type WordSite } from "./member-sites";
import { type Meeting, MemberTypes } from "./member-types";

async function hasBody(callee: NodeHandle | undefined): Promise<boolean> {
  return ((await callee?.resolve()) as { body?: Node } | undefined)?.body !== undefined;
}

class FileSurvey {
  private readonly flows: MemberFlow[] = [];

  constructor(
    private readonly checker: Checker,
    private readonly types: MemberTypes,
    private readonly path: string,
  ) {}

  async of(file: SourceFile, name: string): Promise<MemberSurvey> {
    const { words, flows, calls, promises } = sitesIn(file, name);
    const [found] = await Promise.all([
      Promise.all(words.map((site) => this.wordAt(site))),
      ...flows.map((site) => this.noteFlow(site)),
      ...calls.map((call) => this.noteCall(call)),
      ...promises.map(([implementer, promised]) => this.notePromise(implementer, promised)),
    ]);
    if (this.flows.some(({ kind }) => kind === "received"))
      await Promise.all(flows.filter(({ role }) => role === "handed").map(({ value }) => this.notePassed(value)));
    return { words: found.flat(), flows: this.flows.sort((a, b) => a.start - b.start || a.kind.localeCompare(b.kind)) };
  }

  private async wordAt(site: WordSite): Promise<MemberWord[]> {
    const { checker, types } = this;
    const place = { path: this.path, start: startOfName(site.word), isShorthand: site.isShorthand ?? false };
    if ("owner" in site) {
      const owner = await (site.role === "read"
        ? checker.getTypeAtLocation(site.owner)
        : checker.getContextualType(site.owner));
      const members = await types.membersOf(owner);
      const isTold = members.length > 0 || (owner && (await types.isUntyped(owner)));
      return isTold
        ? [{ ...place, role: site.role === "attribute" || isAssigned(site.word) ? "filled" : "read", members }]
        : [];
    }
    const own = types.memberAt(site.declaration);
    const { parent } = site.declaration;
    if (site.role === "declaration") {
      // An interface may repeat a member of one that it extends.
      const bases =
        ast.isInterfaceDeclaration(parent) && (await (await checker.getTypeAtLocation(parent)).getBaseTypes());
      const inherited = await Promise.all((bases || []).map((base) => types.membersOf(base)));
      return [{ ...place, role: "declared", members: [own, ...inherited.flat()] }];
    }
    const expected = await types.membersOf(await checker.getContextualType(parent as Expression));
    // A later spread may replace the key's value.
    const final = await types.membersOf(await checker.getTypeAtLocation(parent));
    return [
      { ...place, role: expected.every((member) => member === own) ? "declared" : "filled", members: [own, ...final] },
    ];
  }

  private async noteFlow(site: FlowSite): Promise<void> {
    const { value, call, role } = site;
    const source = await this.checker.getTypeAtLocation(value);
    if (!(await this.types.mayHold(source))) return;
    const isLiteral = ast.isObjectLiteralExpression(value);
    for (const [from, to] of await this.typePairsOf(site, source)) {
      for (const meeting of await this.types.meetings(from, to, isLiteral)) {
        const { from: given, to: taken } = meeting;
        // `{} as T` and the like bring no data.
        if (!given && role === "cast" && isLiteral) continue;
        const callee = await this.calleeOf(given ? call : innermost(value));
        if (given && taken) {
          const isToSignature = this.types.isOwn(callee) && !(await hasBody(callee));
          this.note("assigned", reportedAt(value), meeting, isToSignature);
        } else if (callee && !this.types.isOwn(callee)) this.note(given ? "sent" : "received", value, meeting);
        else this.note("untyped", value, meeting);
      }
    }
  }

  /** The value's type, with each type that it takes on. */
  private async typePairsOf({ value, role, whole }: FlowSite, source: Type): Promise<[Type, Type][]> {
    const { checker } = this;
    if (whole && role === "cast") return [[source, await checker.getTypeAtLocation(whole)]];
    const expected = await checker.getContextualType(value);
    const pairs: [Type | undefined, Type | undefined][] = [[source, expected]];
    // The compiler merges alike types, as in `a ? b : c`, and keeps the declarations of only one.
    // So the value is also paired with the merged type.
    if (whole && role === "result") {
      const result = await (await checker.getSignatureFromDeclaration(whole)).getReturnType();
      pairs.push([await checker.getAwaitedType(source), await checker.getAwaitedType(result)]);
    } else if (whole) {
      const merged = await checker.getTypeAtLocation(whole);
      pairs.push([source, role === "element" ? await merged.getNumberIndexType() : merged]);
    }
    return pairs.flatMap(([from, to]) => (from && to ? [[from, to] as [Type, Type]] : []));
  }

  /**
   * Notes a generic call. A type argument that only the result has, as in `get<T>(url)`, is unchecked data: `received`.
   * One that only goes into a package's function is `sent`.
   */
  private async noteCall(call: CallExpression): Promise<void> {
    const { checker, types } = this;
    const heldByAll = async (all: readonly Type[], reach?: "functions"): Promise<Member[]> =>
      (await Promise.all(all.map((type) => types.heldBy(type, reach)))).flat();
    const signature = await checker.getResolvedSignature(call);
    if (signature.target === undefined) return;
    const generic = await heldByAll(await checker.getTypeArgumentsForResolvedSignature(signature));
    if (generic.length === 0) return;
    const parameters = await checker.getTypeOfSymbol(await signature.getParameters());
    const result = await signature.getReturnType();
    const [taken, given] = await Promise.all([heldByAll(parameters, "functions"), types.heldBy(result)]);
    // `useState<T>()` and its like start empty.
    const hasSource = parameters.length > 0 || (await checker.getAwaitedType(result))?.id !== result.id;
    if (hasSource) this.note("received", call, { to: generic.filter((each) => !taken.includes(each)) });
    const callbacks = await Promise.all(
      parameters.map(async (type) => (await type.getNonNullableType()).getCallSignatures()),
    );
    if (!types.isOwn(signature.declaration) && callbacks.flat().length === 0)
      this.note("sent", call, { from: generic.filter((each) => taken.includes(each) && !given.includes(each)) });
  }

  private async notePromise(implementer: Node, promised: Node): Promise<void> {
    const [source, target] = await this.checker.getTypeAtLocation([implementer, promised]);
    for (const meeting of source && target ? await this.types.meetings(source, target) : [])
      this.note(meeting.from && meeting.to ? "implemented" : "untyped", promised, meeting);
  }

  private async notePassed(value: Node): Promise<void> {
    this.note("passed", value, { from: await this.types.heldBy(await this.checker.getTypeAtLocation(value)) });
  }

  private async calleeOf(node: Node | undefined): Promise<NodeHandle | undefined> {
    const isCall = node && (ast.isCallExpression(node) || ast.isNewExpression(node));
    return isCall ? (await this.checker.getResolvedSignature(node)).declaration : undefined;
  }

  private note(kind: MemberFlow["kind"], node: Node, { from = [], to = [] }: Meeting, isToSignature = false): void {
    if (from.length + to.length > 0)
      this.flows.push({ path: this.path, start: node.getStart(), end: node.end, kind, isToSignature, from, to });
  }
}

/** One survey for each of the files that the project has. `pathOf` is undefined for a package's file. */
export async function surveyMembers(
  { program, checker }: Project,
  name: string,
  fileNames: readonly string[],
  pathOf: (fileName: string) => string | undefined,
): Promise<MemberSurvey[]> {
  const types = new MemberTypes(checker, name, pathOf);
  const surveyed = async (fileName: string): Promise<MemberSurvey[]> => {
    const [file, path] = [await program.getSourceFile(fileName), pathOf(fileName)];
    return file && path ? [await new FileSurvey(checker, types, path).of(file, name)] : [];
  };
  return (await Promise.all(fileNames.map(surveyed))).flat();
}
