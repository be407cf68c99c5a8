// The package ships no types. These are the events that the readers use.
export class Parser {
  on(
    event: "openTag",
    handler: (name: string, attributes: () => Record<string, string>) => void,
  ): this;
  on(event: "closeTag" | "text" | "cdata", handler: (text: string) => void): this;
  /** Throws at malformed XML. */
  parse(xml: string): void;
}
