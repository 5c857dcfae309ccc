package vfs

import (
	"path"

	"github.com/sortie/sortie/internal/spelling"
)

// maxCompared bounds the search for the nearest name.
const maxCompared = 20_000

// nearest returns the file whose name is most like name. A likeness in the
// last element counts most, so a file is found in the wrong folder too.
func (v view) nearest(name string) string {
	wantDir, wantBase := path.Split(Fold(name))
	best, bestScore := "", 0
	queue := []string{"."}
	if own, err := v.find(path.Dir(name)); err == nil && own.Path != "." {
		queue = []string{own.Path, "."}
	}
	for compared := 0; len(queue) > 0 && compared < maxCompared; queue = queue[1:] {
		entries, _ := v.list(queue[0])
		dir, _ := path.Split(Fold(path.Join(queue[0], "x")))
		dirScore := distance(wantDir, dir)
		for _, entry := range entries {
			compared++
			if entry.IsDir() {
				if !IsHidden(entry.Name()) {
					queue = append(queue, path.Join(queue[0], entry.Name()))
				}
				continue
			}
			score := 8*distance(wantBase, Fold(entry.Name())) + min(dirScore, 12)
			if best == "" || score < bestScore {
				best = path.Join(queue[0], entry.Name())
				bestScore = score
			}
		}
	}
	return best
}

// distance compares only the ends of long names, which bounds its cost.
func distance(a, b string) int {
	const limit = 64
	return spelling.Distance(a[max(0, len(a)-limit):], b[max(0, len(b)-limit):])
}
