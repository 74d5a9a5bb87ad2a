import { Failure } from "../../domain/failure";
import type { ReadContext } from "../context/read-context";
import type { Guidelines } from "../knowledge/guidelines";
import type { LazyParts } from "../lazy";
import type { ToolOutput } from "./tool";
import type { ToolCaller } from "./tool-caller";

export interface Resource {
  uri: string;
  name: string;
  mimeType: string;
}

type ResourceUseCases = LazyParts<{ context: ReadContext; guidelines: Guidelines; tools: ToolCaller }>;

const JSON_TYPE = "application/json";
const MARKDOWN = "text/markdown";
const GUIDELINES = "akan://guidelines/";

const LISTED: (Resource & { read(useCases: ResourceUseCases): Promise<unknown> })[] = [
  {
    uri: "akan://docs/framework",
    name: "Akan framework guide",
    mimeType: MARKDOWN,
    read: async ({ guidelines }) => (await guidelines()).show("framework"),
  },
  {
    uri: "akan://workspace/summary",
    name: "Workspace summary",
    mimeType: JSON_TYPE,
    read: async ({ context }) => (await context()).execute(),
  },
  {
    uri: "akan://workspace/apps",
    name: "Workspace apps",
    mimeType: JSON_TYPE,
    read: async ({ context }) => (await context()).scopes("app"),
  },
  {
    uri: "akan://workspace/modules",
    name: "Workspace modules",
    mimeType: JSON_TYPE,
    read: async ({ context }) => (await context()).scopes().flatMap(({ modules }) => modules),
  },
];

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

export class Resources {
  constructor(private readonly useCases: ResourceUseCases) {}

  async list(): Promise<Resource[]> {
    const guidelines = (await this.useCases.guidelines()).names();
    return [
      ...LISTED.map(({ uri, name, mimeType }) => ({ uri, name, mimeType })),
      ...guidelines.map((name) => ({ uri: GUIDELINES + name, name: `Guideline: ${name}`, mimeType: MARKDOWN })),
    ];
  }

  async read(address: string): Promise<ToolOutput & { mimeType: string }> {
    const [uri = "", cursor] = address.split("?cursor=");
    const value = await this.contentOf(uri);
    const output = await (await this.useCases.tools()).page(
      value,
      cursor,
      (next) => `Read ${uri}?cursor=${next} next.`,
    );
    return { ...output, mimeType: typeof value === "string" ? MARKDOWN : JSON_TYPE };
  }

  private async contentOf(uri: string): Promise<unknown> {
    const { context, guidelines } = this.useCases;
    const listed = LISTED.find((resource) => resource.uri === uri);
    if (listed) return listed.read(this.useCases);
    if (uri.startsWith(GUIDELINES)) return (await guidelines()).show(uri.slice(GUIDELINES.length));
    const module = moduleIn(uri);
    if (module === undefined) throw new Failure("resource-unknown", `There is no resource ${uri}.`);
    const { apps, libs } = await (await context()).execute({ module });
    const abstracts = [...apps, ...libs].flatMap(({ modules }) => modules.map(({ abstract }) => abstract));
    const found = abstracts.find(({ exists }) => exists);
    if (found?.error) throw new Failure("resource-unreadable", found.error);
    return found?.content ?? "";
  }
}
