import { contains } from "../../editing/text-edit";
import type { JsxElement, Span } from "../../workspace/outline";

/** The outermost JSX children that show one field and nothing else, so that removing them loses nothing more. */
export function removableJsx(
  text: string,
  elements: readonly JsxElement[],
  uses: readonly Span[],
  otherUses: readonly Span[],
): Span[] {
  const holds = (span: Span, among: readonly Span[]): boolean => among.some((use) => contains(span, use));
  const elementAt = (span: Span): JsxElement | undefined => elements.find(({ start }) => start === span.start);
  const isOnlyField = (span: Span): boolean => {
    if (!holds(span, uses) || holds(span, otherUses)) return false;
    const element = elementAt(span);
    if (!element) return elements.filter((inner) => contains(span, inner)).every((inner) => holds(inner, uses));
    const { name, children, attributes } = element;
    if (/Field\.|\.Template\./.test(name) && children.length === 0) return true;
    const isStatic = (attribute: Span): boolean => !text.slice(attribute.start, attribute.end).includes("{");
    const isPlainText = ({ start, end }: Span): boolean =>
      !"<{".includes(text.charAt(start)) || /^\{["'] ["']\}$/.test(text.slice(start, end));
    return (
      attributes.every(
        (attribute) =>
          attribute.name === "className" || isStatic(attribute) || (children.length === 0 && holds(attribute, uses)),
      ) &&
      (children.length === 0 || children.some((child) => holds(child, uses))) &&
      children.every((child) => isPlainText(child) || isOnlyField(child))
    );
  };
  const children = elements
    .flatMap((element) => element.children)
    .filter((child) => "<{".includes(text.charAt(child.start)));
  const removable = children.filter(isOnlyField);
  return removable.filter((span) => !removable.some((outer) => outer !== span && contains(outer, span)));
}
