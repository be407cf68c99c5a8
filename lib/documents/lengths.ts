const PER_UNIT: Record<string, number> = {
  cm: 1,
  mm: 0.1,
  in: 2.54,
  pt: 2.54 / 72,
  pc: 2.54 / 6,
  px: 2.54 / 96,
};

/** A length such as `12pt`, or `NaN`. */
export function centimetres(length = ""): number {
  return parseFloat(length) * (PER_UNIT[length.trim().slice(-2)] ?? NaN);
}
