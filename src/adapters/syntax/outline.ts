import type { CallExpression, Class, Node } from "oxc-parser";
import type { List, Named, Outline, Parameter, Property } from "../../domain/syntax/outline";
import { isFunction, keyName, propertyList, propertyOfKey, spanOf, unwrap } from "./ast";
import { readEnum, readModel } from "./constant";
import { readDictionary } from "./dictionary";
import { readFilters } from "./document";
import { readDeclarations, readExports, readImport } from "./imports";
import { declarationOf, type ParsedFile } from "./parsed-file";
import { readRecipe } from "./recipe";
import { readSignal } from "./signal";

const KEYED_FACTORIES = ["serve", "store", "into"];

export function readOutline(file: ParsedFile): Outline {
  const outline: Outline = {
    prologueEnd: file.program.hashbang?.end ?? 0,
    imports: [],
    reexports: [],
    directives: [],
    declarations: [],
    exports: [],
    starSources: [],
    filters: undefined,
    classes: [],
    models: [],
    enums: [],
    dictionary: undefined,
    signals: [],
    recipes: [],
  };
  for (const statement of file.program.body) {
    readDeclarations(statement, outline);
    readExports(statement, outline);
    const node = declarationOf(statement);
    if (node.type === "ImportDeclaration") outline.imports.push(readImport(node, file));
    else if (node.type === "ExpressionStatement" && node.directive) {
      outline.prologueEnd = node.end;
      outline.directives.push({ name: node.directive, ...spanOf(node) });
    } else if (node.type === "ClassDeclaration") addClass(node, statement, file, outline);
    else if (node.type === "VariableDeclaration") {
      for (const { id, init } of node.declarations) {
        if (id.type !== "Identifier" || !init) continue;
        outline.dictionary ??= readDictionary(init, file);
        const recipe = node !== statement && readRecipe({ name: id.name, ...spanOf(statement) }, init, file);
        if (recipe) outline.recipes.push(recipe);
      }
    } else if (node !== statement) outline.dictionary ??= readDictionary(node, file);
  }
  return outline;
}

/** The last object that a call is given, directly or through a builder. A store's state may come from two builders. */
function declaredKeys(call: CallExpression, file: ParsedFile): List<Property> | undefined {
  const given = call.arguments.map((argument) => file.resolve(argument));
  const last = given.findLast((node) => isFunction(node) || node?.type === "ObjectExpression");
  if (last?.type === "ObjectExpression") return propertyList(last, propertyOfKey);
  const [first, second] = given.filter(isFunction).map((builder) => file.builder(builder, propertyOfKey)?.object);
  if (given.find(isFunction) === last) return first;
  return (
    first &&
    second && { ...first, items: [...first.items, ...second.items], opaque: [...first.opaque, ...second.opaque] }
  );
}

/** Whether a factory is given classes to mix in, spread or one by one after its builder. */
function mixesIn(call: CallExpression, factory: string | undefined, file: ParsedFile): boolean {
  if (call.arguments.some(({ type }) => type === "SpreadElement")) return true;
  if (factory === "by") return call.arguments.length > 1;
  const last = file.resolve(call.arguments.at(-1));
  return KEYED_FACTORIES.includes(factory ?? "") && !isFunction(last) && last?.type !== "ObjectExpression";
}

function readParameter(node: Node): Parameter {
  const bound = node.type === "AssignmentPattern" ? node.left : node;
  const optional = bound !== node || node.type === "RestElement" || ("optional" in node && node.optional === true);
  return { name: bound.type === "Identifier" ? bound.name : "", optional };
}

function addClass(node: Class, statement: Node, file: ParsedFile, outline: Outline): void {
  const named: Named = { name: node.id?.name ?? "default", start: statement.start, end: statement.end };
  const call = unwrap(node.superClass);
  const factory = call?.type === "CallExpression" ? file.calleeName(call) : undefined;
  const members = node.body.body.map((member) => ({
    name: ("key" in member && keyName(member)) || "",
    start: member.start,
    end: member.end,
    key: spanOf("key" in member ? member.key : member),
    isStatic: "static" in member && member.static,
    isAsync: member.type === "MethodDefinition" && member.value.async && !member.value.generator,
    parameters: member.type === "MethodDefinition" ? member.value.params.map(readParameter) : undefined,
  }));
  outline.classes.push({
    name: named.name,
    start: named.start,
    end: named.end,
    factory,
    body: spanOf(node.body),
    members,
    declaredKeys:
      call?.type === "CallExpression" && KEYED_FACTORIES.includes(factory ?? "") ? declaredKeys(call, file) : undefined,
    injections:
      call?.type === "CallExpression" && factory === "serve"
        ? file.builder(call.arguments.map((argument) => file.resolve(argument)).find(isFunction), propertyOfKey)
        : undefined,
    extendsLib: call?.type === "CallExpression" && mixesIn(call, factory, file),
  });
  if (call?.type !== "CallExpression") return;
  if (factory === "via") outline.models.push(readModel(named, call, file));
  else if (factory === "from") outline.filters ??= readFilters(named, call, file);
  else if (factory === "enumOf") outline.enums.push(readEnum(named, call, file));
  else if (factory === "slice" || factory === "endpoint" || factory === "internal") {
    outline.signals.push(readSignal(named, factory, call, file));
  }
}
