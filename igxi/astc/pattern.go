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
	masks    [2][]uint64 // of each pattern's first two subsets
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
		set.patterns = append(set.patterns, p)
		set.masks = [2][]uint64{append(set.masks[0], masks[0]), append(set.masks[1], masks[1])}
	}
	return set
}

// matchTwo offers each pattern of two subsets, scored by the samples that it
// parts from their group: those in the mask, or the others.
func (set *patternSet) matchTwo(list *shortlist[int], group uint64, samples int) {
	limit := samples
	for i, mask := range set.masks[0] {
		wrong := bits.OnesCount64(mask ^ group)
		wrong = min(wrong, samples-wrong)
		if wrong < limit {
			limit = list.insertWhole(wrong, i)
		}
	}
}

// matchThree is matchTwo for three subsets and three groups.
func (set *patternSet) matchThree(list *shortlist[int], groups *sampleMasks, samples int) {
	sizes, limit := overlaps(^uint64(0), groups), samples
	for i, mask := range set.masks[0] {
		a, b := overlaps(mask, groups), overlaps(set.masks[1][i], groups)
		c := sizes.minus(a).minus(b)
		right := max(a.x+max(b.y+c.z, b.z+c.y), a.y+max(b.x+c.z, b.z+c.x), a.z+max(b.x+c.y, b.y+c.x))
		if samples-right < limit {
			limit = list.insertWhole(samples-right, i)
		}
	}
}

// matchLines offers each pattern of two subsets for three groups. A subset's
// line can pass through two groups, so it pays for its samples of the third.
func (set *patternSet) matchLines(list *shortlist[int], groups *sampleMasks, cost triple) {
	sizes, limit := overlaps(^uint64(0), groups).times(cost), wholeLimit
	for i, mask := range set.masks[0] {
		a := overlaps(mask, groups).times(cost)
		b := sizes.minus(a)
		if score := min(a.x, a.y, a.z) + min(b.x, b.y, b.z); score < limit {
			limit = list.insertWhole(score, i)
		}
	}
}

// A triple is a number for each of three groups of samples.
type triple struct{ x, y, z int }

func (t triple) minus(u triple) triple { return triple{t.x - u.x, t.y - u.y, t.z - u.z} }
func (t triple) times(u triple) triple { return triple{t.x * u.x, t.y * u.y, t.z * u.z} }

func overlaps(mask uint64, groups *sampleMasks) triple {
	return triple{bits.OnesCount64(mask & groups[0]), bits.OnesCount64(mask & groups[1]), bits.OnesCount64(mask & groups[2])}
}
