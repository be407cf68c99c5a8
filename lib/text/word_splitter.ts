const ALPHABET = "abcdefghijklmnopqrstuvwxyz0123456789";
/** Each ASCII character's place in the alphabet, or -1. */
const PLACES = Int8Array.from(
  { length: 128 },
  (_, unit) => ALPHABET.indexOf(String.fromCharCode(unit)),
);

/**
 * Makes a function that gives the words of a folded text as values, made once for each word.
 * It walks a trie: making a string of every word, to look it up, is the slowest step of scoring.
 */
export function createWordSplitter<T>(valueOf: (word: string) => T): (folded: string) => T[] {
  const values: (T | undefined)[] = [undefined];
  let children = new Int32Array(ALPHABET.length);

  function addNode(parent: number, place: number): number {
    const node = values.push(undefined) - 1;
    if (values.length * ALPHABET.length > children.length) {
      const larger = new Int32Array(2 * children.length);
      larger.set(children);
      children = larger;
    }
    return children[parent * ALPHABET.length + place] = node;
  }

  return (folded) => {
    const words: T[] = [];
    for (let at = 0, start = 0, node = 0; at <= folded.length; at++) {
      const place = at < folded.length ? PLACES[folded.charCodeAt(at)] ?? -1 : -1;
      if (place >= 0) {
        node = children[node * ALPHABET.length + place] || addNode(node, place);
        continue;
      }
      if (node > 0) words.push(values[node] ??= valueOf(folded.slice(start, at)));
      start = at + 1;
      node = 0;
    }
    return words;
  };
}
