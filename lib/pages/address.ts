// What a page shows, as the part of its address after `#`: `respostas&modelo=m&taxa=a_fiel`.
// The fragment works from a disk or an e-mail, where a query string may not.

export interface Address {
  /** The id of a section, or empty. */
  section: string;
  /** Filters, orders and the open answer. An empty value is left out. */
  values: Record<string, string>;
}

export function writeAddress({ section, values }: Address): string {
  const given = Object.entries(values).filter(([, value]) => value !== "");
  const query = String(new URLSearchParams(given)).replaceAll("%2F", "/");
  return `#${[section, query].filter(Boolean).join("&")}`;
}

export function parseAddress(hash: string): Address {
  const [, section = "", query = ""] = /^#?([^&=]*(?:&|$))?([^]*)/.exec(hash) ?? [];
  return {
    section: section.replace("&", ""),
    values: Object.fromEntries(new URLSearchParams(query)),
  };
}

/** The link that opens one answer, by its {@linkcode answerAddress}. */
export function answerLink(resposta: string): string {
  return writeAddress({ section: "", values: { resposta } });
}

/** The value of `resposta` that opens one answer. */
export function answerAddress(
  { modelo, modo, parafrase }: { modelo: string; modo: string; parafrase: number },
  itemId: string,
): string {
  return `${modelo}/${modo}/${itemId}/${parafrase}`;
}
