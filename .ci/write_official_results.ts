// Writes July's and August's cached verdicts again, as a new revision of the evaluator needs.
import { writeCachedVerdicts } from "../lib/published/cached_verdicts.ts";
import { OFFICIAL_ROUNDS } from "../lib/published/rounds.ts";
import { loadRound } from "../lib/rounds/round.ts";

for (const name of OFFICIAL_ROUNDS) {
  const round = await loadRound(name);
  // Fails without the raw answers, where the results would be the old cache itself.
  round.answers();
  console.log(writeCachedVerdicts(round.results()));
}
