import { readChain } from "../route-chain";
import type { DoctorRule } from "../rule";
import { isRouteFile } from "../sides";
import { wrongName } from "../wrong-names";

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
