import { replacementFix } from "../../operations/fixes/replace-text";
import { nameSpan } from "../../symbols/declarations";
import { titleCase } from "../../text/words";
import type { DoctorRule } from "../rule";

/** Narrower than the names that are masked: a field called `key`, `token` or `pin` is often meant to be read. */
const CREDENTIAL =
  /\b(password|passwd|passphrase|(client|app|api|webhook|otp|totp) secret|(secret|private|api) key|(access|refresh|reset) token)( hash)?$/;

export const secretFieldPlain: DoctorRule = {
  code: "secret-field-plain",
  level: "warning",
  summary: "A stored field that is named like a password or a credential is secret or hidden.",
  *checkFile({ path, module, outline }, project) {
    // A scalar may be the argument or the answer of a login.
    if (module?.kind !== "domain") return;
    for (const { name, kind, type, start, keyEnd, call } of outline.models.flatMap(
      ({ builder }) => builder?.object.items ?? [],
    )) {
      if (kind !== "field" || type.name !== "String" || !CREDENTIAL.test(titleCase(name).toLowerCase())) continue;
      const end = call?.callee.end;
      yield {
        path,
        range: nameSpan(project.text(path) ?? "", start, keyEnd),
        message: `"${name}" is a plain field, so it is sent to whoever may read the ${module.name}. Declare it with field.secret.`,
        fix:
          end === undefined
            ? undefined
            : replacementFix(project, path, { start: end, end }, ".secret", { title: `Make ${name} secret` }),
      };
    }
  },
};
