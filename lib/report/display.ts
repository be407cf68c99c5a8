/** Deno's Jupyter kernel shows a value by calling this method, which returns it by MIME type. */
export const JUPYTER_DISPLAY: symbol = Symbol.for("Jupyter.display");
