/** The colors that a sticker may have, by the names that the library gives them. */

export interface Color {
  name: string;
  /** What the sticker says for those who cannot tell the colors apart, and the key that paints it. */
  letter: string;
  fill: string;
  ink: string;
}

const [DARK, LIGHT] = ["#16181f", "#fff"];

export const COLORS: Color[] = [
  { name: "white", letter: "W", fill: "#ffffff", ink: DARK },
  { name: "red", letter: "R", fill: "#dc2632", ink: LIGHT },
  { name: "green", letter: "G", fill: "#17b257", ink: DARK },
  { name: "yellow", letter: "Y", fill: "#ffdd2e", ink: DARK },
  { name: "orange", letter: "O", fill: "#ff8a1e", ink: DARK },
  { name: "blue", letter: "B", fill: "#2068f0", ink: LIGHT },
  { name: "purple", letter: "P", fill: "#8a3fd6", ink: LIGHT },
  { name: "pink", letter: "I", fill: "#ff9ad0", ink: DARK },
  { name: "lime", letter: "L", fill: "#a8ea35", ink: DARK },
  { name: "cyan", letter: "C", fill: "#7fd8f7", ink: DARK },
  { name: "cream", letter: "E", fill: "#f7e9b0", ink: DARK },
  { name: "grey", letter: "A", fill: "#a6acb3", ink: DARK },
  { name: "brown", letter: "N", fill: "#8d5a33", ink: LIGHT },
  { name: "black", letter: "K", fill: "#000000", ink: LIGHT },
];
export const BLANK: Color = { name: "blank", letter: "", fill: "#5b6070", ink: LIGHT };
export const PLASTIC = "#23262f";

export const colorOf = (name: string | undefined): Color =>
  COLORS.find((color) => color.name === name) ?? BLANK;

/** Returns a color for a cycle's badge. The golden angle keeps neighbors apart. */
export const cycleColor = (index: number): string => `hsl(${(268 + 137.5 * index) % 360} 70% 30%)`;
