#!/usr/bin/env bash
# Rebuilds neural/ beside this file. Checkpoints stay in WORK, so running it again resumes.
set -euo pipefail
: "${CORPORA:?set CORPORA to the folder of the public corpora: see models/restaurants/README.md}"
here=$(dirname "$0")
work=${WORK:-build/restaurants}

python "$here/prepare.py" "$CORPORA" "$work"
aspectstream train --engine neural --domain restaurants --output "$work/neural" \
    --plan "$here/neural.toml" --notes "$here/neural-sources.md" --unlabelled "$work/unlabelled.jsonl" \
    "$CORPORA/labelled/semeval/ABSA-16_SB1_Restaurants_Train_Data.xml" \
    "$CORPORA/labelled/memd/Restaurant-Train.json" \
    "$work/model-labelled.jsonl" \
    "$here/data/model-written.jsonl" \
    "$work/model-labelled-more.jsonl" \
    "$here/data/model-written-more.jsonl"
rm -rf "$here/neural"
mv "$work/neural" "$here/neural"
