// The package ships no types. These are the events that the readers use.
type Decode = (text: string) => string;

export class Parser {
  on(
    event: "openTag",
    handler: (name: string, attributes: () => Record<string, string>, decode: Decode) => void,
  ): this;
  on(event: "closeTag", handler: () => void): this;
  on(event: "text", handler: (text: string, decode: Decode) => void): this;
  on(event: "cdata", handler: (text: string) => void): this;
  /** Throws at malformed XML. */
  parse(xml: string): void;
}
