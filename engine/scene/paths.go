package scene

import (
	"strconv"
	"strings"

	"github.com/sortie/sortie/internal/resize"
)

// pathIndex finds a template by its path, in any letter case. Every entity of a
// saved game has a small number as its path, so those skip the map.
type pathIndex struct {
	named    map[string]int
	numbered []int32 // the index of the template, plus 1
	limit    int     // the largest number that skips the map, so that a small file cannot make numbered large
}

func (x *pathIndex) numberOf(path string) (int, bool) {
	if path == "" || path[0] < '1' || path[0] > '9' {
		return 0, false
	}
	number, err := strconv.Atoi(path)
	return number, err == nil && number <= min(x.limit, maxEntities)
}

func (x *pathIndex) find(path string) (index int, ok bool) {
	number, ok := x.numberOf(path)
	if !ok {
		index, ok = x.named[strings.ToLower(path)]
		return index, ok
	}
	if number >= len(x.numbered) || x.numbered[number] == 0 {
		return 0, false
	}
	return int(x.numbered[number]) - 1, true
}

func (x *pathIndex) set(path string, index int) {
	if number, ok := x.numberOf(path); ok {
		x.numbered = resize.AtLeast(x.numbered, number+1)
		x.numbered[number] = int32(index) + 1
		return
	}
	if x.named == nil {
		x.named = map[string]int{}
	}
	x.named[strings.ToLower(path)] = index
}
