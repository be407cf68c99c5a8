export { type ItemBuilder, itemBuilder } from "./build_item.ts";
export { bankDigest } from "./digest.ts";
export { falseCodeCandidates, type Series, seriesOf } from "./false_codes.ts";
export { type BankSizes, generateBank, type GenerateOptions } from "./generate.ts";
export { DEFAULT_BANK, loadBank } from "./load_bank.ts";
export { promptSheet } from "./prompt_sheet.ts";
export { saveBank } from "./save_bank.ts";
export { selectItems } from "./select.ts";
export { type Wordings, wordingsOf } from "./wordings.ts";
