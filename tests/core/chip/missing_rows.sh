#!/bin/sh
# Adds an instruction and a vector operation to copies of their headers, and checks that each file
# which must handle them then fails to compile, without -Werror.
#
#   missing_rows.sh COMPILER SERVER_FOLDER
set -eu
compiler=$1 server=$2
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# must_refuse HEADER EDIT FILE... expects each file to name the new row in an error.
must_refuse() {
    header=$1 edit=$2
    shift 2
    mkdir -p "$work/$(dirname "$header")"
    sed "$edit" "$server/$header" >"$work/$header"
    for file in "$@"; do
        if ! LC_ALL=C "$compiler" -std=c11 -D_GNU_SOURCE -fsyntax-only -I"$work" -I"$server" \
            "$server/$file" 2>&1 | grep -q 'error: .*_UNHANDLED'; then
            echo "$file accepts a row of $header that it does not handle." >&2
            exit 1
        fi
    done
    rm "$work/$header"
}

must_refuse core/chip/opcode.h 's/X(RELU,/X(UNHANDLED, "Unhandled", UNARY, UNHANDLED) &/' \
    core/chip/support.c planner/emulate/machine.c planner/model/workload.c \
    planner/prove/blame.c planner/prove/smt_term.c
must_refuse core/chip/opcode.h 's/LAYOUT_UNARY,/LAYOUT_UNHANDLED, &/' \
    planner/paste/parse_call.c planner/recipe/instruction.c
must_refuse core/simd/simd.h 's/VECTOR_RELU,/VECTOR_UNHANDLED, &/' \
    core/simd/portable.c core/simd/baseline.c core/simd/chain.c
must_refuse core/tensor/operator.h 's/OP_MINIMUM,/OP_UNHANDLED, &/' planner/recipe/instruction.c
