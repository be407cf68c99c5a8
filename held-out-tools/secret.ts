import { Buffer } from "node:buffer";
import { createHmac, hkdfSync, randomBytes } from "node:crypto";
import { sha256 } from "../lib/base/hash.ts";

const SECRET_BYTES = 32;

/** The secret of every rehearsal. Anyone can compute it, and so draw the same set. */
export const REHEARSAL_SECRET: string = sha256("bncc-benchmark: ensaio");

/** 256 random bits, in hexadecimal. */
export function newSecret(): string {
  return randomBytes(SECRET_BYTES).toString("hex");
}

/** What a secret gives for one set. No part tells anything of another. */
export interface SetKeys {
  /** Orders candidates; those that come first are drawn. */
  rank(label: string): string;
  /** Names an item without telling its code or its kind. */
  tag(label: string): string;
  salt: string;
}

/** Derives a set's keys with HKDF-SHA-256, labelled by its public bank and data version. */
export function deriveKeys(secret: string, bankDigest: string, keyVersion: string): SetKeys {
  const derive = (purpose: string): Buffer => {
    const label = JSON.stringify(["bncc-benchmark held-out", purpose, bankDigest, keyVersion]);
    return Buffer.from(hkdfSync("sha256", Buffer.from(secret, "hex"), "", label, SECRET_BYTES));
  };
  const hmac = (key: Buffer) => (label: string): string =>
    createHmac("sha256", key).update(label).digest("hex");
  return {
    rank: hmac(derive("selection")),
    tag: hmac(derive("order")),
    salt: derive("salt").toString("hex"),
  };
}
