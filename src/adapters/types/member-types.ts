// Finds a property of one name in types. Each question crosses to the compiler's process, so answers are kept.
import type { Node } from "typescript-native/ast";
import { SyntaxKind } from "typescript-native/ast";
import { type Checker, type NodeHandle, type Symbol as Property, type Type, TypeFlags } from "typescript-native/async";
import type { Member } from "../../domain/types/member-survey";
import { startOfName } from "./member-sites";

/** The property's declarations in a value's type, and in the type that it is assigned to. An untyped side is absent. */
export interface Meeting {
  from?: Member[];
  to?: Member[];
}

/** How far a property may lie inside a value: that of `() => Promise<{ items: Item[] }>` is four steps down. */
const DEPTH = 5;
/** A type with more properties is a whole API, such as `fetch`, and no piece of data. */
const MOST_PROPERTIES = 80;
const STRUCTURED = TypeFlags.Object | TypeFlags.Intersection | TypeFlags.TypeParameter;
const UNTYPED = TypeFlags.Any | TypeFlags.Unknown | TypeFlags.NonPrimitive;

async function flatMap<T, R>(items: readonly T[], each: (item: T, index: number) => Promise<R[]>): Promise<R[]> {
  return (await Promise.all(items.map(each))).flat();
}

function distinct<T>(items: readonly T[]): T[] {
  return [...new Set(items)];
}

export class MemberTypes {
  private readonly answers = new Map<string, Promise<unknown>>();
  private readonly declared = new Map<string, Member>();

  constructor(
    private readonly checker: Checker,
    private readonly name: string,
    /** Undefined for a package's file. */
    private readonly pathOf: (fileName: string) => string | undefined,
  ) {}

  isOwn(declaration: NodeHandle | undefined): boolean {
    return declaration !== undefined && this.pathOf(declaration.path) !== undefined;
  }

  /** One declaration gives the same object each time. */
  memberAt(declaration: (Node & { name?: Node }) | undefined): Member {
    const path = (declaration && this.pathOf(declaration.getSourceFile().fileName)) ?? "";
    const start = declaration?.name ? startOfName(declaration.name) : 0;
    const isKey = declaration?.parent.kind === SyntaxKind.ObjectLiteralExpression;
    const own = declaration?.kind === SyntaxKind.PropertySignature ? "type" : isKey ? "literal" : "class";
    const member = this.declared.get(`${path}:${start}`) ?? { path, start, kind: path ? own : "package" };
    this.declared.set(`${path}:${start}`, member);
    return member;
  }

  /** The declarations of the type's own property. */
  async membersOf(type: Type | undefined): Promise<Member[]> {
    const inOption = (option: Type): Promise<Member[]> =>
      this.kept(`members ${option.id}`, async () => {
        const apparent = option.isTypeParameter() ? await option.getApparentType() : option;
        const declarations = (await apparent.getProperty(this.name))?.declarations ?? [];
        // A destructuring pattern or a JSX attribute only refers to the property, and does not declare it.
        const real = declarations.filter(
          ({ kind }) => ![SyntaxKind.BindingElement, SyntaxKind.JsxAttribute].includes(kind),
        );
        return Promise.all(
          real.map(async (each) => this.memberAt(this.isOwn(each) ? await each.resolve() : undefined)),
        );
      });
    return distinct(await flatMap(await this.optionsOf(type), inOption));
  }

  /** Whether a value of the type could hold the property, unlike a number or a string. */
  async mayHold(type: Type): Promise<boolean> {
    return (await this.optionsOf(type)).length > 0 || this.isUntyped(type);
  }

  /** Whether the type says nothing of its keys: `any`, `unknown`, `object`, or a record that takes any key. */
  async isUntyped(type: Type): Promise<boolean> {
    const options = type.isUnionType() ? await type.getTypes() : [type];
    if (options.some(({ flags }) => flags & UNTYPED)) return true;
    const [only, other] = await this.optionsOf(type);
    if (!only?.isObjectType() || other) return false;
    return this.kept(`record ${only.id}`, async () => {
      const isIndexed = (await only.getStringIndexType()) !== undefined;
      return isIndexed && (await only.getProperty(this.name)) === undefined;
    });
  }

  /** The declarations of the property anywhere in a value of the type, or also in what its functions take and give. */
  async heldBy(type: Type | undefined, reach: "data" | "functions" = "data", depth = DEPTH): Promise<Member[]> {
    const inOption = (option: Type): Promise<Member[]> =>
      this.kept(`held ${option.id} ${reach} ${depth}`, async () => {
        const inner = async (): Promise<Type[]> => [
          ...(await this.argumentsOf(option)),
          ...(reach === "functions" ? await this.signatureOf(option) : []),
          ...(await this.kept(`values ${option.id}`, async () =>
            this.checker.getTypeOfSymbol(await this.dataOf(option)),
          )),
        ];
        const held = await flatMap(depth > 0 ? await inner() : [], (each) => this.heldBy(each, reach, depth - 1));
        return distinct([...(await this.membersOf(option)), ...held]);
      });
    return distinct(await flatMap(await this.optionsOf(type), inOption));
  }

  /**
   * Where the property is paired when a `source` value is assigned to `target`. `isShallow` skips nested values,
   * for an object literal, whose values are each surveyed separately.
   */
  meetings(source: Type, target: Type, isShallow = false, depth = DEPTH): Promise<Meeting[]> {
    if (source.id === target.id) return Promise.resolve([]);
    return this.kept(`meet ${source.id} ${target.id} ${isShallow} ${depth}`, async () => {
      const [sources, targets] = await Promise.all([this.optionsOf(source), this.optionsOf(target)]);
      if (targets.length > 0 && (await this.isUntyped(source))) return this.oneSided("to", target);
      if (sources.length > 0 && (await this.isUntyped(target))) return this.oneSided("from", source);
      const found = await flatMap(sources, async (option) => {
        if (targets.some(({ id }) => id === option.id)) return [];
        return flatMap(await this.fitting(option, targets), (each) =>
          this.optionMeetings(option, each, isShallow, depth),
        );
      });
      return distinct(found);
    });
  }

  private async oneSided(side: keyof Meeting, type: Type): Promise<Meeting[]> {
    const members = await this.heldBy(type, side === "to" ? "functions" : "data");
    return members.length > 0 ? [{ [side]: members }] : [];
  }

  /** The options of a union that take the value. Where none does, as in a cast or a spread, any may be meant. */
  private async fitting(source: Type, targets: readonly Type[]): Promise<readonly Type[]> {
    if (targets.length < 2) return targets;
    const fits = await Promise.all(targets.map((target) => this.checker.isTypeAssignableTo(source, target)));
    return fits.includes(true) ? targets.filter((_, index) => fits[index]) : targets;
  }

  private async optionMeetings(source: Type, target: Type, isShallow: boolean, depth: number): Promise<Meeting[]> {
    if (await this.isUntyped(target)) return this.oneSided("from", source);
    const [from, to] = await Promise.all([this.membersOf(source), this.membersOf(target)]);
    const isTie = from.length > 0 && to.length > 0 && [...from, ...to].some((member) => member !== from[0]);
    const pairs = depth > 0 && !isShallow ? await this.innerPairs(source, target) : [];
    const inner = await flatMap(pairs, ([one, other]) => this.meetings(one, other, false, depth - 1));
    return [...(isTie ? [{ from, to }] : []), ...inner];
  }

  /** The nested types to compare next, in pairs: type arguments, parameters and results, or properties. */
  private async innerPairs(source: Type, target: Type): Promise<[Type, Type][]> {
    const zip = (ones: readonly Type[], others: readonly Type[]): [Type, Type][] =>
      ones.flatMap((one, index) => (others[index] ? [[one, others[index]] as [Type, Type]] : []));
    const [own, expected] = await Promise.all([this.signatureOf(source), this.signatureOf(target)]);
    // Parameters are contravariant, so their pairs are reversed.
    if (own.length > 0) return [...zip(own.slice(0, 1), expected), ...zip(expected.slice(1), own.slice(1))];
    const data = await this.dataOf(target);
    if (data.length === 0) return zip(await this.argumentsOf(source), await this.argumentsOf(target));
    const given = new Map((await source.getProperties()).map((property) => [property.name, property]));
    const shared = data.flatMap((property) => ((given.get(property.name) ?? property) === property ? [] : property));
    const counterparts = shared.flatMap(({ name }) => given.get(name) ?? []);
    return zip(await this.checker.getTypeOfSymbol(counterparts), await this.checker.getTypeOfSymbol(shared));
  }

  /** The options of a union that can have properties. */
  private async optionsOf(type: Type | undefined): Promise<Type[]> {
    const options = type?.isUnionType() ? await this.kept(`options ${type.id}`, () => type.getTypes()) : [type];
    return options.flatMap((option) => (option && option.flags & STRUCTURED ? option : []));
  }

  private async argumentsOf(type: Type): Promise<readonly Type[]> {
    return type.isTypeReference() ? this.kept(`arguments ${type.id}`, () => this.checker.getTypeArguments(type)) : [];
  }

  /** A function's result, and then its parameters. */
  private signatureOf(type: Type): Promise<Type[]> {
    return this.kept(`signature ${type.id}`, async () => {
      const [signature] = await type.getCallSignatures();
      if (!signature) return [];
      return [
        await signature.getReturnType(),
        ...(await this.checker.getTypeOfSymbol(await signature.getParameters())),
      ];
    });
  }

  /** The properties that the workspace's types and literals declare. */
  private dataOf(type: Type): Promise<Property[]> {
    const kinds = [SyntaxKind.PropertySignature, SyntaxKind.PropertyAssignment, SyntaxKind.ShorthandPropertyAssignment];
    return this.kept(`data ${type.id}`, async () => {
      const [declaration] = (type.isTypeReference() && (await type.getSymbol())?.declarations) || [];
      if (declaration && !this.isOwn(declaration)) return [];
      const own = (await type.getProperties()).filter(
        ({ declarations: [first] }) => first && this.isOwn(first) && kinds.includes(first.kind),
      );
      return own.length > MOST_PROPERTIES ? [] : own;
    });
  }

  private kept<T>(question: string, ask: () => Promise<T>): Promise<T> {
    if (!this.answers.has(question)) this.answers.set(question, ask());
    return this.answers.get(question) as Promise<T>;
  }
}
