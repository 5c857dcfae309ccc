package vfs

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// renames gives all the names of each file that has had several, oldest first, by the [Fold] of each.
type renames map[string][]string

// newRenames reads [Mount.Renamed]. It panics on a name that [Clean] refuses, and on a circle.
func newRenames(renamed map[string]string) renames {
	if len(renamed) == 0 {
		return nil
	}
	clean := func(name string) string {
		name, err := Clean(name)
		if err != nil {
			panic(fmt.Sprintf("vfs: Mount.Renamed must hold relative file names: %v", err))
		}
		return name
	}
	next, isTarget := map[string]string{}, map[string]bool{}
	for from, to := range renamed {
		next[clean(from)] = clean(to)
		isTarget[clean(to)] = true
	}
	// Following each chain from its start keeps the oldest name first.
	olderFirst := func(a, b string) int {
		if isTarget[a] == isTarget[b] {
			return cmp.Compare(a, b)
		} else if isTarget[a] {
			return 1
		}
		return -1
	}
	formerNames := map[string][]string{}
	for _, from := range slices.SortedFunc(maps.Keys(next), olderFirst) {
		current := from
		for steps := 0; next[current] != ""; steps++ {
			if steps == len(next) {
				panic(fmt.Sprintf("vfs: Mount.Renamed leads from %q round in a circle; leave out the file's present name", from))
			}
			current = next[current]
		}
		formerNames[current] = append(formerNames[current], from)
	}
	all := renames{}
	for current, names := range formerNames {
		names = append(names, current)
		for _, name := range names {
			all[Fold(name)] = names
		}
	}
	return all
}

// otherNames returns every name of the file that this clean name stands for, oldest first, or nil if it has had only one.
func (v view) otherNames(name string) []string {
	for _, l := range v {
		if l.renames == nil {
			continue
		}
		if names := l.renames[Fold(name)]; names != nil {
			return names
		}
	}
	return nil
}

// OriginalName returns the first name of a file that has been renamed, as [Mount.Renamed]
// says, and otherwise name itself. It identifies a file across the versions of a game.
func (s *Stack) OriginalName(name string) string {
	if names := s.view().otherNames(name); names != nil {
		return names[0]
	}
	return name
}
