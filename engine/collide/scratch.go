package collide

import "github.com/sortie/sortie/internal/resize"

// zeroed returns s with length n and every element zero.
func zeroed(s []int32, n int) []int32 {
	s = resize.Scratch(s, n)
	clear(s)
	return s
}

// startsFromCounts replaces the size of each bucket with where it starts, and returns the total.
func startsFromCounts(counts []int32) (total int32) {
	for i, count := range counts {
		counts[i] = total
		total += count
	}
	return total
}
