#!/usr/bin/env bash
# Installs the project as a user would, under an empty folder, and uses it from there.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "$1" && cd "$1"

# The main job, and a round of baselines, in a new folder named $1, with the command $2.
use() (
  mkdir "$1" && cd "$1"
  "$2" reproduzir > table.txt
  grep -q '86\.4' table.txt
  test -s saida/relatorio.html
  "$2" executar --rodada teste --modelos base-gabarito --limite 20
  "$2" agregar --rodada teste --nota-minima 100
  "$2" verificar
  "$2" held-out --help > /dev/null
)

tarball=$PWD/$(npm pack --silent "$checkout")
npm install --silent --no-audit --no-fund --prefix npm "$tarball"
use with-npm "$PWD/npm/node_modules/.bin/bncc-benchmark"

tar -xzf "$tarball"
deno install --quiet --global --root deno -A --config package/deno.json \
  --name bncc-benchmark package/lib/cli/main.ts
use with-deno "$PWD/deno/bin/bncc-benchmark"

mkdir project && cd project
echo '{ "links": ["../package"] }' > deno.json
cat > main.ts <<'TS'
import { buildLeaderboard, type Leaderboard, readCommittedResults } from "bncc-benchmark";

const board: Leaderboard = buildLeaderboard(readCommittedResults("oficial-seca-2026-08"));
// @ts-expect-error The types came along: a Nota is not text.
const nota: string = board.modelos[0].nota;
console.log(`Imported as a library; the leader has ${nota}`);
TS
deno run --quiet --check --allow-read main.ts
