/** Small matters of text. */

/** Splits moves that the library has written out. */
export const split = (moves: string): string[] => moves.split(" ").filter(Boolean);

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Turns one of the library's messages into a sentence, without advice on the command's flags. */
export function sentence(message: string): string {
  const kept = message.replace(/; [^;]* --[a-z][^;]*$/, "");
  return kept.charAt(0).toUpperCase() + kept.slice(1) + (/[.?]$/.test(kept) ? "" : ".");
}

export const listed = (items: string[]): string => new Intl.ListFormat("en").format(items);
