// Every text reaches the page through `append`, so none is ever read as markup.

export type Child = Node | string | false | null | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  for (const child of children) if (child) made.append(child);
  return made;
}

export function button(className: string, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const made = element("button", className, ...children);
  made.addEventListener("click", onClick);
  return made;
}

/** Gives a tooltip and an accessible name to a control that shows only a symbol. */
export function named<T extends HTMLElement>(control: T, name: string): T {
  control.title = name;
  control.setAttribute("aria-label", name);
  return control;
}

export function svgElement(tag: string, attributes: Record<string, string | number>, ...children: Node[]): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}
