// Package resize changes the length of a slice that is used again and again, and allocates only when it has too little room.
package resize

import "slices"

// Scratch returns list with length n and any contents.
func Scratch[T any](list []T, n int) []T { return slices.Grow(list[:0], n)[:n] }

// AtLeast returns list with zero values appended until it has n elements. A longer one stays as it is.
func AtLeast[T any](list []T, n int) []T {
	for len(list) < n {
		var zero T
		list = append(list, zero)
	}
	return list
}
