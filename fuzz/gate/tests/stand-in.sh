#!/bin/sh
# Stands in for a build of the probe or of `banrye`, on bricks, so that the gate's steps can be
# tested with no compiler and no clock. The name that it is linked under is its fault. Most faults
# show only on a board whose last cell is 7.
case $1 in
blocks) exec printf '%s\n' /stage/core/src/a.rs:1 /stage/core/src/a.rs:5 /stage/core/src/b.rs:1 ;;
gen) exec awk -v n="${4#--cases=}" 'BEGIN { print n; while (n--) print "1 2 2\n0 0\n0 7" }' ;;
solve) task=solve laps=1 && exec <"$3" ;;
*) task=$3 laps=$4 ;;
esac
[ $# = 1 ] && exec echo core

exec awk -v fault="${0##*/}" -v task="$task" -v laps="$laps" '
function has(name) { return fault == name && rare[i] }
function solve() {
    if (has("overread")) { print "SUMMARY: AddressSanitizer: heap-buffer-overflow" > "/dev/stderr"; exit 1 }
    # Chance alone does not meet both counts.
    gap = (sevens[i] > 61 ? sevens[i] - 61 : 61 - sevens[i]) + (threes[i] > 47 ? threes[i] - 47 : 47 - threes[i])
    answer = has("wrong") || fault == "well-hidden" && gap == 0 ? 99 : 0
    if (task == 4 && substr(ENVIRON["BANRYE_WATCHED"], 2, 1) == 1) print 34, gap
    if (task == 4) print -1, answer
    if (task == "solve") print "#" i, answer
    if (task == 0) print answer, answer
    if (task == 1) print 0, (has("slow") ? 900000 : has("a-little-slow") ? 25000 : 10000)
    if (task == 2) print (has("hungry") ? 90000 : 0), (kept += has("leak") * 64)
}
BEGIN {
    # A probe is told the length of each file first.
    while ((task == "solve" || (getline) > 0) && (getline count) > 0) {
        for (i = 1; i <= count; i++) {
            getline
            sevens[i] = threes[i] = 0
            for (rows = $3; rows > 0; rows--) if ((getline) && fault == "well-hidden") {
                sevens[i] += gsub(/7/, "7")
                threes[i] += gsub(/3/, "3")
            }
            rare[i] = $NF == 7
        }
        kept = 0
        for (lap = task == 2 ? laps : 1; lap > 0; lap--) for (i = 1; i <= count; i++) solve()
        if (task != "solve") print ""
    }
}'
