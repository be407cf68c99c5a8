#!/usr/bin/env bash
# Installs the project as a user would, under an empty folder, and uses it from there.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "$1" && cd "$1"

# The main job, in a new folder named $1, with the command $2.
reproduce() (
  mkdir "$1" && cd "$1"
  "$2" reproduzir > table.txt
  grep -q '86\.4' table.txt
  test -s saida/relatorio.html
)

# The same, and a round of baselines.
use() (
  reproduce "$@"
  cd "$1"
  "$2" executar --rodada teste --modelos base-gabarito --limite 20
  "$2" agregar --rodada teste --nota-minima 100
  "$2" verificar
  "$2" held-out --help > /dev/null
)

install() { npm install --loglevel=error --no-audit --no-fund --prefix "$@" > /dev/null; }

install tools node@20 typescript@5.9.3 esbuild@0.28.2
tools=$PWD/tools/node_modules/.bin
cat > guard.mts <<'TS'
import { assertion, check, type Conclusion } from "bncc-benchmark/check";

const official = check("EF05MA01").citacoes[0]?.texto_oficial;
const found: Conclusion[] = ["01", "02"].map((n) => check(`(EF05MA${n}) ${official}`).conclusao);
if (found.join() !== "confere,com_erros") throw new Error(`Concluded ${found}`);
if (assertion("Veja a EF05MA99.").pass) throw new Error("A false code passed");
// @ts-expect-error The types came along: there is no such conclusion.
found.push("aprovado");
TS

# Type-checks that program in the folder $1, and runs it in Node 20: imported, required and bundled.
guard() (
  cp guard.mts "$1/guard.mts" && cp guard.mts "$1/guard.cts" && cd "$1"
  "$tools/tsc" --strict --module node16 --lib es2022 guard.mts guard.cts
  "$tools/esbuild" --log-level=warning --bundle --minify --outfile=bundled.cjs guard.mts
  grep -q 'CC BY 4.0' bundled.cjs
  for program in guard.mjs guard.cjs bundled.cjs; do "$tools/node" "$program"; done
)

tarball=$PWD/$(npm pack --silent "$checkout")
install npm "$tarball"
guard npm
use with-npm "$PWD/npm/node_modules/.bin/bncc-benchmark"

# What is committed, which npm clones and builds.
install git --omit=optional "git+file://$checkout"
guard git
# That was the library alone, and its command says so.
test ! -e git/node_modules/deno
status=0
git/node_modules/.bin/bncc-benchmark --help 2> refusal.txt || status=$?
test "$status" = 2
grep -q -- --include=optional refusal.txt

# The command installs with no key in reach: no cache, mirror, download or Python package.
BNCC_CACHE=$PWD/empty BNCC_ESPELHO='' BNCC_URL_BASE=http://127.0.0.1:9 PIP_NO_INDEX=1 \
  install global --global "git+file://$checkout"
reproduce with-git "$PWD/global/bin/bncc-benchmark"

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
cp ../guard.mts .
deno run --quiet --check guard.mts
