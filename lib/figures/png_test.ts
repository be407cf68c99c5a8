import { Buffer } from "node:buffer";
import { expect, it } from "vitest";
import { smallPng } from "./png.ts";

it("keeps a faint grid line in a small PNG", async () => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">' +
    '<rect width="9" height="9" fill="#fff"/><rect width="9" height="1" fill="#f4f4f4"/></svg>';
  expect(Buffer.from(await smallPng({ svg })).toString("latin1")).toContain(
    "PLTE\xff\xff\xff\xf4\xf4\xf4",
  );
});
