// Preloaded into a measured process, which then prints its peak resident size as it exits.
import { resourceUsage } from "node:process";

globalThis.addEventListener("unload", () => console.error(`peak ${resourceUsage().maxRSS} KiB`));
