// Package spelling finds the name that a misspelt one was meant to be.
package spelling

import (
	"fmt"
	"strings"
)

// Nearest returns the candidate that takes the fewest edits to reach from name, in any letter
// case, and whether it is near enough to be a slip: one edit, and one more for each five letters.
// Of two that are equally near, it returns the first in sorted order.
func Nearest(name string, candidates []string) (nearest string, ok bool) {
	fewest := 0
	for _, candidate := range candidates {
		allowed := 1 + len(candidate)/5
		if len(name) > len(candidate)+allowed {
			continue
		}
		edits := Distance(strings.ToLower(name), strings.ToLower(candidate))
		if edits > allowed || edits >= max(len(name), len(candidate)) {
			continue
		}
		if !ok || edits < fewest || edits == fewest && candidate < nearest {
			nearest = candidate
			fewest = edits
			ok = true
		}
	}
	return nearest, ok
}

// Hint returns the end of a message, such as `; did you mean "Speed"?`, or "" if no candidate is near.
func Hint(name string, candidates []string) string {
	if nearest, ok := Nearest(name, candidates); ok {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return ""
}

// Distance counts the insertions, deletions, substitutions and swaps of neighbours that turn a into b.
func Distance(a, b string) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, previous, row = previous, row, older
		row[0] = i
		for j := 1; j <= len(b); j++ {
			substitution := previous[j-1]
			if a[i-1] != b[j-1] {
				substitution++
			}
			row[j] = min(substitution, previous[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
