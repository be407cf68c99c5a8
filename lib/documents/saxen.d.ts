// The package ships no types. These are the events that the readers use.
type Decode = (text: string) => string;

export class Parser {
  on(event: "openTag" | "closeTag", handler: (name: string) => void): this;
  on(event: "text", handler: (text: string, decodeEntities: Decode) => void): this;
  on(event: "cdata", handler: (text: string) => void): this;
  /** Throws at malformed XML. */
  parse(xml: string): void;
}
