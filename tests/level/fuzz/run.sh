#!/bin/sh
# Usage: run.sh FUZZER MAPS-FOLDER text|tmx|json SECONDS
# Works in FUZZER.FORMAT, where the corpus and any finding stay.
set -eu
fuzzer=$1 maps=$2 format=$3 seconds=$4
export FUZZED="$format"
mkdir -p "$fuzzer.$format/corpus"
cd "$fuzzer.$format"
cp -R "$maps/art" .
chmod -R u+w art
if [ "$format" = text ]; then
    cp -f "$maps"/*.level corpus/
    { echo 'grid_types = wall, coin' && cat "$maps/sample.level"; } >corpus/grids
elif [ "$format" = json ]; then
    cp -f "$maps"/*.tmj corpus/
    { sed "s|art/coin.tj|extra|" "$maps/sample.tmj" && printf '\0' &&
        sed 's|"source": "|&art/|' art/coin.tj; } >corpus/coin.tj
    sed '1s|{|{"rules": "~wall?=shapes;coin?=tile:0-3;thing=anywhere~",|' "$maps/sample.tmj" \
        >corpus/rules
    sed 's|"title"|"grid_types", "value": "wall,coin"}, {"name": &|' "$maps/sample.tmj" >corpus/grids
else
    cp -f "$maps"/*.tmx corpus/
    for rules in 'wall=layer:Level;coin?=property:kind=2;thing=anywhere' \
        'wall=shapes;coin=tile:tiles:0-1,5;wall=name:Fence;coin=class:rock;own=at:Start'; do
        sed "s|<map |&rules='~$rules~' |" "$maps/foreign.tmx" >"corpus/rules-${#rules}"
    done
    sed "s|^<map .*|&<properties><property name='grid_types' value='wall,coin'/></properties>|" \
        "$maps/flips.tmx" >corpus/grids
    for part in tiles.tsx things.tsx coin.tx; do
        { sed "s|art/$part|extra|" "$maps/objects.tmx" && printf '\0' &&
            sed 's|source="|&art/|' "art/$part"; } >"corpus/$part"
    done
fi

# The words that the readers know are the string constants in their sources.
sources=$maps/../../../lib/host/level
grep -ho '"[][a-z0-9-]\{2,20\}"' "$sources"/*.c | sort -u >words
exec "$fuzzer" -dict=words -max_len=6000 -timeout=60 -rss_limit_mb=3000 \
    -max_total_time="$seconds" -print_final_stats=1 corpus
