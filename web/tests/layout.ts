/** Returns what is wrong with the controls on show. It runs in the page. */
export function layoutFaults(): string[] {
  const faults: string[] = [];
  const query =
    "button, select, summary, textarea, input:not(.unseen), label:has(input), g[role=button]";
  const controls = [...document.querySelectorAll(query)].filter((it) => it.checkVisibility());
  for (const control of controls) {
    const name = control.getAttribute("aria-label") ?? control.textContent;
    if (control.closest(".panel")) control.scrollIntoView({ block: "center" });
    const { left, right, top, bottom, width, height } = control.getBoundingClientRect();
    if (Math.min(width, height) < 43.99) faults.push(`${name} is ${width} by ${height}`);
    // Shares of a width add up to it only within rounding.
    if (Math.max(-left, -top, right - innerWidth, bottom - innerHeight) > 0.1) {
      faults.push(`${name} is off the screen`);
    }
    const hit = document.elementFromPoint(left + width / 2, top + height / 2);
    if (!control.contains(hit)) faults.push(`${name} is covered`);
  }
  for (const box of document.querySelectorAll("html, header")) {
    if (box.scrollWidth > box.clientWidth) faults.push(`${box.tagName} spills over`);
  }
  return controls.length > 9 ? faults : ["too few controls were found"];
}
