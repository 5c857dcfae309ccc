package assets

import (
	"fmt"
	"slices"
	"strings"
)

// checkCycle returns an error if target needs the resource that b is making,
// or waits for it on any goroutine.
func (b *build) checkCycle(target *entry) error {
	if b == nil || b.entry.value == nil && target.value != nil {
		return nil
	}
	chain := chainTo(target, b.entry, map[*entry]bool{})
	if chain == nil {
		return nil
	}
	slices.Reverse(chain)
	return fmt.Errorf("%w: %s -> %s", ErrCycle, strings.Join(chain, " -> "), target.name)
}

// chainTo returns the names along a path between two entries, last first.
func chainTo(from, to *entry, seen map[*entry]bool) []string {
	if from == to {
		return []string{to.name}
	}
	if seen[from] {
		return nil
	}
	seen[from] = true
	next := slices.Clone(from.needs)
	if from.load != nil {
		next = append(next, from.load.awaits...)
	}
	if from.whole != nil {
		next = append(next, from.whole)
	}
	for _, e := range next {
		if chain := chainTo(e, to, seen); chain != nil {
			return append(chain, from.name)
		}
	}
	return nil
}
