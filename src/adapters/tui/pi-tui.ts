// The package's index would also load its Markdown parser, which the first frames do not need.
export { Editor } from "@earendil-works/pi-tui/dist/components/editor.js";
export { fuzzyFilter } from "@earendil-works/pi-tui/dist/fuzzy.js";
export { parseKey } from "@earendil-works/pi-tui/dist/keys.js";
export { StdinBuffer } from "@earendil-works/pi-tui/dist/stdin-buffer.js";
export { CURSOR_MARKER, type TUI } from "@earendil-works/pi-tui/dist/tui.js";
export { truncateToWidth, visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui/dist/utils.js";
