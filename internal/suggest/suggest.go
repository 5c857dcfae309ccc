// Package suggest finds the name that a misspelt one was probably meant to be.
package suggest

import (
	"fmt"
	"iter"
	"strings"
)

// Nearest returns the candidate that is most like name, in any letter case.
// Among equals it returns the first in sorted order, so candidates may come from a map.
// It returns "" if there are no candidates.
func Nearest(name string, candidates iter.Seq[string]) string {
	name = strings.ToLower(name)
	best, bestDistance := "", 0
	for candidate := range candidates {
		distance := Distance(name, strings.ToLower(candidate))
		if best == "" || distance < bestDistance || distance == bestDistance && candidate < best {
			best = candidate
			bestDistance = distance
		}
	}
	return best
}

// Hint returns the end of an error message that gives the [Nearest] name, such
// as `; the nearest name is "Speed"`. It returns "" if there are no candidates.
func Hint(name string, candidates iter.Seq[string]) string {
	return Phrase(Nearest(name, candidates))
}

// Phrase is [Hint] for a caller that has chosen the nearest name itself.
func Phrase(nearest string) string {
	if nearest == "" {
		return ""
	}
	return fmt.Sprintf("; the nearest name is %q", nearest)
}

// Distance returns the Levenshtein distance between the last 64 bytes of a and of b.
func Distance(a, b string) int {
	const limit = 64
	a = a[max(0, len(a)-limit):]
	b = b[max(0, len(b)-limit):]
	var row [limit + 1]int
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			substitution := diagonal
			if a[i] != b[j] {
				substitution++
			}
			diagonal = row[j+1]
			row[j+1] = min(substitution, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
