/** The library's refusals as values. */

import { TwistleError } from "twistle";

/** Returns what `work` returns, or the library's reason for refusing it. */
export function attempt<T>(work: () => T): T | TwistleError {
  try {
    return work();
  } catch (error) {
    if (error instanceof TwistleError) return error;
    throw error;
  }
}

export function orElse<T, U>(result: T | TwistleError, fallback: U): T | U {
  return result instanceof TwistleError ? fallback : result;
}
