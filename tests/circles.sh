#!/usr/bin/env bash
# Fails if C files call each other in a circle. The arguments are the layers' libraries.
# planner/paste is a recursive parser, so its files may.
set -euo pipefail
nm --print-file-name --portability --extern-only "$@" | grep -v 'libpaste_layer' | awk '
    { sub(/.*\//, "", $1) }
    $3 == "U" { users[$2] = users[$2] " " $1; next }
    { definer[$2] = $1 }
    END {
        for (symbol in users) {
            count = symbol in definer ? split(users[symbol], names, " ") : 0
            for (i = 1; i <= count; i++) print names[i], definer[symbol]
        }
    }' | tsort | grep --count . # tsort fails on a circle, and grep if nothing was read
