// The first text of each component file. Fields are added to them afterwards.

import type { Surface } from "../../akan/conventions";
import type { ModuleAddress } from "../../akan/module";
import { partFileName } from "../../akan/module";
import type { Dialect } from "../../editing/dialect";
import { requireRelease3 } from "../../editing/dialect";
import { capitalise } from "../../text/words";
import { invalidInput } from "../inputs";
import { type ImportLine, importBlock } from "./import-block";

interface Names {
  m: string;
  M: string;
  client: string;
  ui: string;
  dialect: Dialect;
}

type Scaffold = (names: Names) => { imports: ImportLine[]; body: string };

const template: Scaffold = ({ ui, dialect }) => ({
  imports: [[ui, "Layout"]],
  body: dialect.style.code`interface GeneralProps {
  className?: string;
}
export const General = ({ className }: GeneralProps) => {
  return <Layout.Template className={className} />;
};
`,
});

const scalarTemplate: Scaffold = ({ m, M, client, ui, dialect }) => ({
  imports: [
    [client, "type cnst"],
    [ui, "Layout"],
  ],
  body: dialect.style.code`interface GeneralProps {
  className?: string;
  value: cnst.${M};
  onChange: (${m}: cnst.${M}) => void;
}
export const General = ({ className, value, onChange }: GeneralProps) => {
  return <Layout.Template className={className} />;
};
`,
});

const display =
  (component: string): Scaffold =>
  ({ m, M, client, dialect }) => ({
    imports: [[client, "type cnst"]],
    body: dialect.style.code`interface ${component}Props {
  className?: string;
  ${m}: cnst.${M};
}
export const ${component} = ({ className, ${m} }: ${component}Props) => {
  return <div className={className} />;
};
`,
  });

const unit: Scaffold = ({ m, M, client, ui, dialect }) => {
  const { code } = dialect.style;
  return {
    imports: [
      [client, "type cnst"],
      ["akanjs/client", "type ModelProps"],
      [ui, "Link"],
    ],
    body: code`export const Card = ({ ${m}, href }: ModelProps<"${m}", cnst.Light${M}>) => {
  return <Link href={href} className="w-full"></Link>;
};
`,
  };
};

const util: Scaffold = ({ m, client, ui, dialect }) => ({
  imports: [
    [client, "usePage", "fetch"],
    [ui, "Model"],
  ],
  body: dialect.style.code`interface RemoveProps {
  ${m}Id: string;
}
export const Remove = ({ ${m}Id }: RemoveProps) => {
  const { l } = usePage();
  return (
    <Model.Remove modelId={${m}Id} slice={fetch.slice.${m}}>
      {l("base.remove")}
    </Model.Remove>
  );
};
`,
});

function returned(name: string, ...own: string[]): string {
  return `return <${name} className={className} ${own.join(" ")} />`;
}

const zone: Scaffold = ({ m, M, client, ui, dialect }) => {
  const parts = ["Card", "View", "Load"].includes(M) ? `${M}Domain` : M;
  return {
    imports: [
      [client, "type cnst", parts === M ? M : `${M} as ${parts}`],
      ["akanjs/fetch", "type ClientInit", "type ClientView"],
      [ui, "Load"],
    ],
    body: dialect.style.code`interface CardProps {
  className?: string;
  init: ClientInit<"${m}", cnst.Light${M}>;
}
export const Card = ({ className, init }: CardProps) => {
  ${returned("Load.Units", "init={init}", `renderItem={(${m}) => <${parts}.Unit.Card key={${m}.id} ${m}={${m}} />}`)};
};

interface ViewProps {
  className?: string;
  view: ClientView<"${m}", cnst.${M}>;
}
export const View = ({ className, view }: ViewProps) => {
  ${returned("Load.View", "view={view}", `renderView={(${m}) => <${parts}.View.General ${m}={${m}} />}`)};
};
`,
  };
};

const servicePanel: Scaffold = ({ dialect }) => ({
  imports: [["react", "type ReactNode"]],
  body: dialect.style.code`interface PanelProps {
  className?: string;
  children?: ReactNode;
}
export const Panel = ({ className, children }: PanelProps) => {
  return <div className={className}>{children}</div>;
};
`,
});

const SCAFFOLDS: Record<ModuleAddress["kind"], Partial<Record<Surface, Scaffold>>> = {
  domain: { Template: template, Unit: unit, Util: util, View: display("General"), Zone: zone },
  scalar: { Template: scalarTemplate, Unit: display("Label") },
  service: { Util: servicePanel, Zone: servicePanel },
};

export function requireCreatableSurface(module: ModuleAddress, surface: Surface, dialect: Dialect): void {
  requireRelease3(dialect, partFileName(module, surface));
  if (capitalise(module.name) === surface) {
    throw invalidInput(
      `A module named "${module.name}" cannot have a ${surface}: its generated index.ts would bind ${surface} twice.`,
    );
  }
}

export function surfaceScaffold(module: ModuleAddress, surface: Surface, dialect: Dialect): string {
  const scaffold = SCAFFOLDS[module.kind][surface];
  if (!scaffold) throw new Error(`A ${module.kind} module has no ${surface}.`);
  requireCreatableSurface(module, surface, dialect);
  const names = {
    m: module.name,
    M: capitalise(module.name),
    client: dialect.scope(module.scope, "client"),
    ui: "akanjs/ui",
    dialect,
  };
  const { imports, body } = scaffold(names);
  const directive = surface === "Unit" || surface === "View" ? "" : dialect.style.code`"use client";\n`;
  return `${directive}${importBlock(dialect.style, imports)}\n${body}`;
}
