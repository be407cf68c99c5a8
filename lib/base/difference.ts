/** Where two JSON values first differ. */
export interface Difference {
  path: string;
  stored: unknown;
  computed: unknown;
}

/** Sums taken in another order, or on another processor, may differ by this much. */
const TOLERANCE = 1e-9;

/**
 * The first difference between a stored value and one computed again.
 *
 * @param fields Whose fields to look at, so that the other side may have more.
 */
export function firstDifference(
  stored: unknown,
  computed: unknown,
  fields: "both" | "stored" | "computed" = "both",
  path = "",
): Difference | undefined {
  if (stored === computed) return undefined;
  const here = { path, stored, computed };
  if (typeof stored === "number" && typeof computed === "number") {
    return Math.abs(stored - computed) <= TOLERANCE ? undefined : here;
  }
  if (!isObject(stored) || !isObject(computed)) return here;
  const isList = Array.isArray(stored) || Array.isArray(computed);
  const names = new Set([
    ...(isList || fields !== "computed" ? Object.keys(stored) : []),
    ...(isList || fields !== "stored" ? Object.keys(computed) : []),
  ]);
  for (const name of names) {
    const inner = path ? `${path}.${name}` : name;
    const difference = firstDifference(stored[name], computed[name], fields, inner);
    if (difference) return difference;
  }
  return undefined;
}

export function describeDifference({ path, stored, computed }: Difference): string {
  const show = (value: unknown): string => JSON.stringify(value)?.slice(0, 120) ?? "nothing";
  return `${path} is ${show(stored)}, but the raw answers give ${show(computed)}`;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
