package vfs

import "path"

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
				if entry.Name()[0] != '.' {
					queue = append(queue, path.Join(queue[0], entry.Name()))
				}
			} else if score := 8*distance(wantBase, Fold(entry.Name())) + min(dirScore, 12); best == "" || score < bestScore {
				best, bestScore = path.Join(queue[0], entry.Name()), score
			}
		}
	}
	return best
}

// distance is the edit distance between the last 64 bytes of a and of b.
func distance(a, b string) int {
	const limit = 64
	a, b = a[max(0, len(a)-limit):], b[max(0, len(b)-limit):]
	var row [limit + 1]int
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
