package resize

import (
	"slices"
	"testing"
)

func TestScratchReusesItsMemory(t *testing.T) {
	long := Scratch([]int(nil), 8)
	again := Scratch(Scratch(long, 2), 5)
	if len(long) != 8 || len(again) != 5 || &again[0] != &long[0] {
		t.Errorf("lengths %d and %d, want 8 and 5 in the same memory", len(long), len(again))
	}
}

func TestAtLeastAddsZerosAndNeverShortens(t *testing.T) {
	stale := []int{1, 2, 3}[:1]
	if got := AtLeast(stale, 4); !slices.Equal(got, []int{1, 0, 0, 0}) {
		t.Errorf("lengthening gives %v", got)
	}
	if got := AtLeast([]int{1, 2}, 1); !slices.Equal(got, []int{1, 2}) {
		t.Errorf("a longer list becomes %v", got)
	}
}
