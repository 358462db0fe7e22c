#!/bin/sh
# Rebuilds classic/ beside this file. Needs CORPORA set to the folder of the public corpora.
set -eu
here=$(dirname "$0")
labelled="${CORPORA:?set CORPORA to the folder of the public corpora}/labelled"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

python "$here/prepare.py" "$CORPORA" "$work"
aspectstream train \
    "$labelled/semeval/ABSA-16_SB1_Restaurants_Train_Data.xml" \
    "$labelled/memd/Restaurant-Train.json" \
    "$work/model-labelled.jsonl" \
    "$here/data/model-written.jsonl" \
    --engine classic --domain restaurants --notes "$here/classic-sources.md" --output "$work/classic"
rm -rf "$here/classic"
mv "$work/classic" "$here/classic"
