/** Values that stay in this browser. It may deny storage, and they then last for this visit. */

type Place = "localStorage" | "sessionStorage";

export function recall<T>(place: Place, key: string): T | undefined {
  try {
    return (JSON.parse(window[place].getItem(key) ?? "null") as T | null) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(place: Place, key: string, value: unknown): void {
  try {
    window[place].setItem(key, JSON.stringify(value ?? null));
  } catch {
    // The value is still in memory.
  }
}
