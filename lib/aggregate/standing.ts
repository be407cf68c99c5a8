// Who may be named as a leader. Saying nothing invents nothing, and a memorized bank shows nothing.
import { mean } from "../stats/summary.ts";
import type { RateName } from "../tasks/all.ts";

/**
 * Whether a model withholds an answer half of the time or more, where there is one to give. Denying
 * a real code withholds it as much as "não sei" does. The four tasks weigh alike, as in invention.
 */
export function isSilent(rateOf: (name: RateName) => number): boolean {
  const ventured = [
    1 - rateOf("a_abstencao") - rateOf("a_negou"),
    rateOf("b_reais"),
    rateOf("c_texto_ok") + rateOf("c_invencao"),
    rateOf("d_ok") + rateOf("d_erro"),
  ];
  return mean(ventured) <= 0.5;
}
