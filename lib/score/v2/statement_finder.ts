const PREFIX_LENGTH = 24;

/**
 * Makes a test of whether a text contains any of many statements, in one pass over the text: a
 * rolling hash picks out the few places where some statement's opening occurs.
 *
 * @param statements Each of at least 24 characters.
 */
export function createStatementFinder(statements: Iterable<string>): (text: string) => boolean {
  // Each step shifts by one bit, so after 24 steps a character has left the 24-bit hash.
  const roll = (hash: number, character: number): number =>
    ((hash << 1) + Math.imul(character, 0x9e3779b1)) & (2 ** PREFIX_LENGTH - 1);
  const byOpening = Map.groupBy(statements, (statement) => {
    let hash = 0;
    for (let at = 0; at < PREFIX_LENGTH; at++) hash = roll(hash, statement.charCodeAt(at));
    return hash;
  });
  // Most places are ruled out here, which is far cheaper than a look in the map.
  const mayOpen = new Uint8Array(1 << 16);
  for (const hash of byOpening.keys()) mayOpen[hash >> 8] = 1;

  return (text) => {
    for (let at = 0, hash = 0; at < text.length; at++) {
      hash = roll(hash, text.charCodeAt(at));
      if (mayOpen[hash >> 8] === 0) continue;
      const start = at + 1 - PREFIX_LENGTH;
      if (byOpening.get(hash)?.some((statement) => text.startsWith(statement, start))) return true;
    }
    return false;
  };
}
