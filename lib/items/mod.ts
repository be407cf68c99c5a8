export { DEFAULT_BANK, loadBank } from "./load_bank.ts";
