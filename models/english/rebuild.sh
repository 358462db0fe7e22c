#!/bin/sh
# Rebuilds this folder. Needs en_core_web_sm, and CORPORA set to the folder of the public corpora.
set -eu
here=$(dirname "$0")
reviews="${CORPORA:?set CORPORA to the folder of the public corpora}/unlabelled"
set -- "$reviews/hotels.jsonl.gz" "$reviews/laptops.jsonl.gz" "$reviews/restaurants.jsonl.gz"

python -m aspectstream.training.english pipeline "$@" --output "$here"
python -m aspectstream.training.english valence "$@" --output "$here"
