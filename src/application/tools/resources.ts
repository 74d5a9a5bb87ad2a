import { Failure } from "../../domain/failure";
import type { UseCases } from "../use-cases";
import { CATALOGUE } from "./catalogue";
import type { ToolOutput } from "./tool";

export interface Resource {
  uri: string;
  name: string;
  mimeType: string;
}

const JSON_TYPE = "application/json";
const MARKDOWN = "text/markdown";
const GUIDELINES = "akan://guidelines/";

/** Each of these is a tool's result under another name. */
const LISTED: (Resource & { tool: string; input?: { name: string } })[] = [
  {
    uri: "akan://docs/framework",
    name: "Akan framework guide",
    mimeType: MARKDOWN,
    tool: "get_guideline",
    input: { name: "framework" },
  },
  { uri: "akan://workspace/summary", name: "Workspace summary", mimeType: JSON_TYPE, tool: "get_workspace_summary" },
  { uri: "akan://workspace/apps", name: "Workspace apps", mimeType: JSON_TYPE, tool: "list_apps" },
  { uri: "akan://workspace/modules", name: "Workspace modules", mimeType: JSON_TYPE, tool: "list_modules" },
];

export async function listResources(use: UseCases): Promise<Resource[]> {
  const guidelines = (await use("guidelines")).names();
  return [
    ...LISTED.map(({ uri, name, mimeType }) => ({ uri, name, mimeType })),
    ...guidelines.map((name) => ({ uri: GUIDELINES + name, name: `Guideline: ${name}`, mimeType: MARKDOWN })),
  ];
}

export const ABSTRACT_TEMPLATE = {
  uriTemplate: "akan://workspace/modules/{module}/abstract",
  name: "Module abstract",
  mimeType: MARKDOWN,
};

function moduleIn(uri: string): string | undefined {
  const encoded = /^akan:\/\/workspace\/modules\/([^/]+)\/abstract$/.exec(uri)?.[1];
  try {
    return encoded && decodeURIComponent(encoded);
  } catch {
    return undefined;
  }
}

async function contentOf(use: UseCases, uri: string): Promise<unknown> {
  const listed = LISTED.find((resource) => resource.uri === uri);
  const tool = CATALOGUE.find(({ name }) => name === listed?.tool);
  if (tool) return tool.run(use, (listed?.input ?? {}) as never, {});
  if (uri.startsWith(GUIDELINES)) return (await use("guidelines")).show(uri.slice(GUIDELINES.length));
  const module = moduleIn(uri);
  if (module === undefined) throw new Failure("resource-unknown", `There is no resource ${uri}.`);
  const { apps, libs } = await (await use("context")).execute({ module });
  const abstracts = [...apps, ...libs].flatMap(({ modules }) => modules.map(({ abstract }) => abstract));
  const found = abstracts.find(({ exists }) => exists);
  if (found?.error) throw new Failure("resource-unreadable", found.error);
  return found?.content ?? "";
}

export async function readResource(use: UseCases, address: string): Promise<ToolOutput & { mimeType: string }> {
  const [uri = "", cursor] = address.split("?cursor=");
  const value = await contentOf(use, uri);
  const output = await (await use("tools")).page(value, cursor, (next) => `Read ${uri}?cursor=${next} next.`);
  return { ...output, mimeType: typeof value === "string" ? MARKDOWN : JSON_TYPE };
}
