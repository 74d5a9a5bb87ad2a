import { contains } from "../../editing/text-edit";
import type { JsxElement, Named, Span } from "../../syntax/outline";

/** Interactive elements and components. They do more than show the field inside them, so they are not removed. */
const ACTIVE_ELEMENTS = /^(a|button|form|select|textarea|[A-Z].*)$/;
const CONTENT_ATTRIBUTES = ["value", "src", "file"];
/** Names that only help to print a value. */
const PRINTERS = ["l", "JSON", "String", "item", "undefined"];

export interface JsxUses {
  uses: readonly Span[];
  /** Uses of the model's other fields. */
  otherUses: readonly Span[];
  variables: readonly Named[];
}

/** The outermost JSX children that show one field and nothing else, so that removing them loses nothing more. */
export function removableJsx(
  text: string,
  elements: readonly JsxElement[],
  { uses, otherUses, variables }: JsxUses,
): Span[] {
  const holds = (span: Span, among: readonly Span[]): boolean => among.some((use) => contains(span, use));
  const elementAt = (span: Span): JsxElement | undefined => elements.find(({ start }) => start === span.start);
  const isPlainText = ({ start, end }: Span): boolean =>
    !"<{".includes(text.charAt(start)) || /^\{["'] ["']\}$/.test(text.slice(start, end));
  const servesField = ({ name, start, end }: Named): boolean =>
    PRINTERS.includes(name) ||
    /<\/?$/.test(text.slice(Math.max(0, start - 2), start)) ||
    uses.some((use) => use.start >= end && /^[\w.?!]*\(?$/.test(text.slice(end, use.start)));
  const isOnlyField = (span: Span): boolean => {
    if (!holds(span, uses) || holds(span, otherUses)) return false;
    const element = elementAt(span);
    if (!element) {
      return (
        elements.filter((inner) => contains(span, inner)).every(isOnlyField) &&
        variables.filter((variable) => contains(span, variable)).every(servesField)
      );
    }
    const { name, children, attributes } = element;
    const isInert = (attribute: Named): boolean =>
      attribute.name === "className" || !text.slice(attribute.start, attribute.end).includes("{");
    if (children.length === 0) {
      const showsIt = attributes.some((known) => CONTENT_ATTRIBUTES.includes(known.name) && holds(known, uses));
      const isControl = /Field\.|\.Template\./.test(name);
      return showsIt && (isControl || attributes.every((known) => isInert(known) || holds(known, uses)));
    }
    return (
      !ACTIVE_ELEMENTS.test(name) &&
      attributes.every(isInert) &&
      children.some((child) => holds(child, uses)) &&
      children.every((child) => isPlainText(child) || isOnlyField(child))
    );
  };
  const removable = elements.flatMap(({ children }) => {
    // A bare `{value}` stays if it is part of a sentence or its parent's only child, where it would leave a hole.
    const keepsValues = children.length === 1 || children.some(isPlainText);
    return children.filter((child) => !isPlainText(child) && (elementAt(child) || !keepsValues) && isOnlyField(child));
  });
  return removable.filter((span) => !removable.some((outer) => outer !== span && contains(outer, span)));
}
