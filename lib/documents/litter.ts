// What a folder holds that is no plan. It runs in a browser too.

/** What systems and programs leave in a folder, and a logo. None holds a plan. */
const LITTER = [
  /^(\.(git|hg|svn|venv|cache|Trash.*)|node_modules|__pycache__|__MACOSX|\$RECYCLE\.BIN)$/i,
  /^(\._|~\$|\.~lock\.)|^(Thumbs\.db|ehthumbs\.db|desktop\.ini|Icon\r|~WR.*\.tmp)$/i,
  /\.(pyc|class|o|so|dll|exe|wasm|ico|[ot]tf|woff2?|eot)$/i,
  /(?<!\p{L})(logo(tipo|marca)?|bras[aã]o)(?!\p{L}).*\.(png|jpe?g|gif|webp|bmp)$/iu,
];

/** What is taken even if it is hidden. The rest is programs' settings, which may hold secrets. */
const DOCUMENT = /\.(pdf|doc[xm]?|xls[xm]?|pp[st]x?|od[tsp]|rtf|txt|md|html?|csv|icloud)$/i;

/** Whether a file or folder found inside a folder is left out, by its own name. */
export function isLitter(name: string): boolean {
  return LITTER.some((litter) => litter.test(name.normalize()));
}

/** Whether a file that is hidden, or in a hidden folder, is left out. */
export function isSetting(name: string): boolean {
  return !DOCUMENT.test(name);
}
