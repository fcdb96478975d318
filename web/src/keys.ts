/** The keys that work anywhere outside a text field. */

import { flat, slide, turn } from "./position";
import { redo, undo, view } from "./scene";

/** How long a digit waits for the letter of its move, as in `2R`. */
const PATIENCE = 1500;

let digit = { key: "", time: 0 };

function shortcut(event: KeyboardEvent, key: string): (() => void) | undefined {
  if (event.ctrlKey || event.metaKey) {
    if (key === "z") return event.shiftKey ? redo : undo;
    return key === "y" ? redo : undefined;
  }
  if (view.peek() === "squares") {
    return /^[abc]$/.test(key) ? () => slide(key.toUpperCase()) : undefined;
  }
  if (flat.peek() || view.peek() === "paint" || view.peek() === "scan") return undefined;
  if (/^[2-7]$/.test(key)) return () => (digit = { key, time: performance.now() });
  if (!/^[urfdlbmesxyz]$/.test(key)) return undefined;
  const layer = performance.now() - digit.time < PATIENCE ? digit.key : "";
  const move = layer + ("xyz".includes(key) ? key : key.toUpperCase());
  digit.key = "";
  return () => turn(event.shiftKey ? `${move}'` : move);
}

export function onKey(event: KeyboardEvent): void {
  const isTyping = (event.target as Element).matches("textarea");
  const action = isTyping || event.altKey ? undefined : shortcut(event, event.key.toLowerCase());
  if (!action) return;
  event.preventDefault();
  action();
}
