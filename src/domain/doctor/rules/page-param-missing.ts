import type { Project } from "../../project/project";
import type { Origin } from "../../syntax/code";
import type { Named } from "../../syntax/outline";
import type { DoctorRule, SourceFile } from "../rule";
import { isRouteFile } from "../sides";
import { wrongName } from "../wrong-names";

interface RouteChain {
  /** The word `page`, `layout` or `rootLayout`. */
  head: Named;
  isPage: boolean;
  params: Named[];
}

/** Undefined where the default export is no chain, or one that cannot be read whole. */
function readChain(project: Project, { path, uses }: SourceFile): RouteChain | undefined {
  const params: Named[] = [];
  const exported = project.details(path, "code")?.defaultExport;
  let link: Origin | undefined = exported?.kind === "binding" ? exported.value : exported;
  for (; link?.kind === "result" && link.of.kind === "member"; link = link.of.of) {
    if (link.of.name !== "param") continue;
    const method = link.of;
    const name = uses.find(
      ({ reference: { kind, owner } }) =>
        kind === "string" && owner.kind === "parameter" && owner.of === method && owner.index === 0,
    )?.reference;
    if (!name) return undefined;
    params.unshift(name);
  }
  const factory = link?.kind === "result" ? link.of : undefined;
  const imported = factory?.kind === "binding" ? factory.value : undefined;
  if (imported?.kind !== "import" || !imported.source.startsWith("akanjs")) return undefined;
  const head = uses.find(({ reference }) => reference.kind === "variable" && reference.owner === factory)?.reference;
  return head && { head, isPage: imported.name === "page", params };
}

export const pageParamMissing: DoctorRule = {
  code: "page-param-missing",
  level: "error",
  summary: "A page declares each [segment] of its path with .param(), and no route declares one that its path lacks.",
  *checkFile(file, project) {
    const chain = isRouteFile(file) ? readChain(project, file) : undefined;
    if (!chain) return;
    const { path } = file;
    const route = path.slice(file.scope.path.length);
    if (route.includes("[...")) return;
    const segments = [...route.matchAll(/\/\[([^\]]+)\]/g)]
      .map(([, name = ""]) => name)
      .filter((name) => name !== "lang");
    const undeclared = segments.filter((name) => !chain.params.some((param) => param.name === name));
    const surplus = chain.params.filter(({ name }) => !segments.includes(name));
    for (const param of surplus) {
      const { name } = param;
      const problem = name === "lang" ? 'Every route gets "lang" without declaring it.' : `This path has no [${name}].`;
      const rest = undeclared.length > 0 ? ` It has ${undeclared.map((other) => `[${other}]`).join(", ")}.` : "";
      yield wrongName(project, path, param, problem + rest, undeclared);
    }
    for (const name of chain.isPage && surplus.length === 0 ? undeclared : [])
      yield {
        path,
        range: chain.head,
        message: `This page is under [${name}], so it needs .param("${name}", <type>).`,
      };
  },
};
