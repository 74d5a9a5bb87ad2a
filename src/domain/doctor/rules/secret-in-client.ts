import { isWithheld } from "../light-list";
import type { DoctorRule } from "../rule";
import { sideOf } from "../sides";

export const secretInClient: DoctorRule = {
  code: "secret-in-client",
  // The server leaves these fields out of its answers, so the read compiles and exposes nothing. It is always empty.
  level: "warning",
  summary: "Client code reads no secret or hidden field of a model that the server has sent.",
  *checkFile(file) {
    const { scope, path } = file;
    if (sideOf(scope, path) !== "client") return;
    for (const { reference, links, namespace } of file.uses) {
      const symbol = links[0]?.symbol;
      if (namespace?.kind !== "property" || !symbol?.field || !isWithheld(symbol.field)) continue;
      if ((reference.kind !== "member" && reference.kind !== "pattern") || reference.form === "type") continue;
      // A user may type a secret, such as a password, into a form. A scalar may be a part of one.
      if (namespace.isForm || namespace.title.endsWith("Input")) continue;
      if (symbol.path.includes("/__scalar/") && !/\.(Unit|View)\.tsx$/.test(path)) continue;
      const message = `"${symbol.name}" is a ${symbol.field.kind} field of ${namespace.title}. The server does not send it, so client code cannot read it.`;
      yield { path, range: reference, message };
    }
  },
};
