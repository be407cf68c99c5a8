export { DEFAULT_BANK, loadBank } from "./load_bank.ts";
export { selectItems } from "./select.ts";
