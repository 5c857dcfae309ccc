package astc

import (
	"math/bits"
	"slices"
)

// A pattern splits a block into subsets.
type pattern struct {
	seed   uint
	texels [maxSplit][]uint8
}

// sampleMasks has a bit for each of a catalog's samples, by subset.
type sampleMasks [maxSplit]uint64

// A patternSet holds the distinct patterns that use all of their subsets.
type patternSet struct {
	patterns []pattern
	masks    []sampleMasks
}

func sampleTexels(texels []uint8) []uint8 {
	if len(texels) <= 64 {
		return texels
	}
	const stride = 37 // shares no factor with any block's area
	samples := make([]uint8, 64)
	for i := range samples {
		samples[i] = texels[i*stride%len(texels)]
	}
	return samples
}

func (c *catalog) newPatternSet(subsets int) patternSet {
	var set patternSet
	var subsetOf texelBytes
	seen := map[sampleMasks]bool{}
	storage := make([]uint8, 0, len(c.texels)<<seedBits)
	for seed := range uint(1 << seedBits) {
		c.partition(&subsetOf, subsets, seed)
		var masks sampleMasks
		for bit, i := range c.samples {
			masks[subsetOf[i]] |= 1 << bit
		}
		key := masks
		slices.Sort(key[:subsets])
		if key[0] == 0 || seen[key] {
			continue
		}
		seen[key] = true
		p := pattern{seed: seed}
		for s := range subsets {
			start := len(storage)
			for _, i := range c.texels {
				if int(subsetOf[i]) == s {
					storage = append(storage, i)
				}
			}
			p.texels[s] = storage[start:]
		}
		set.patterns, set.masks = append(set.patterns, p), append(set.masks, masks)
	}
	return set
}

// match offers each pattern, scored by the samples that it puts in another
// subset than want does, however the subsets are numbered.
func (set *patternSet) match(list *shortlist[int], want sampleMasks, samples int) {
	if want[2] == 0 && set.masks[0][2] == 0 {
		limit := samples
		for i := range set.masks {
			wrong := bits.OnesCount64(set.masks[i][0] ^ want[0])
			if wrong = min(wrong, samples-wrong); wrong < limit {
				list.offer(float32(wrong), i)
				limit = int(list.limit)
			}
		}
		return
	}
	for i := range set.masks {
		var common [3][3]int
		for s, mask := range set.masks[i] {
			common[s] = [3]int{bits.OnesCount64(mask & want[0]), bits.OnesCount64(mask & want[1]), bits.OnesCount64(mask & want[2])}
		}
		a, b, c := &common[0], &common[1], &common[2]
		right := max(a[0]+max(b[1]+c[2], b[2]+c[1]), a[1]+max(b[0]+c[2], b[2]+c[0]), a[2]+max(b[0]+c[1], b[1]+c[0]))
		list.offer(float32(samples-right), i)
	}
}
