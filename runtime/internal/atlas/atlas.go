// Package atlas hands out and takes back rectangles of a square that can grow.
package atlas

import (
	"cmp"
	"image"
	"math/bits"
	"slices"
)

// Packer stacks shelves, each for rectangles of one class of height. A shelf
// that empties merges with its empty neighbours and can take any class again.
type Packer struct {
	size    int
	shelves []shelf // from the top, covering the whole square
}

type shelf struct {
	top, height int
	used        int
	gaps        []gap // from the left; meaningless while used is 0
}

type gap struct{ left, right int }

// New returns an empty packer for a square with the given side.
func New(size int) *Packer {
	return &Packer{size: size, shelves: []shelf{{height: size}}}
}

// Size returns the side of the square.
func (p *Packer) Size() int { return p.size }

// Empty reports whether nothing is allocated.
func (p *Packer) Empty() bool { return len(p.shelves) == 1 && p.shelves[0].used == 0 }

// class rounds a height up by at most a quarter, so that similar heights share shelves.
func class(height int) int {
	step := 1 << max(bits.Len(uint(height-1))-3, 2)
	return (height + step - 1) / step * step
}

// Alloc reserves a rectangle of the given positive size, or reports that there is no room.
func (p *Packer) Alloc(size image.Point) (image.Rectangle, bool) {
	height, spare := class(size.Y), -1
	for i := range p.shelves {
		s := &p.shelves[i]
		if s.used == 0 {
			if s.height >= height && (spare < 0 || s.height < p.shelves[spare].height) {
				spare = i
			}
		} else if s.height == height {
			if r, ok := s.take(size); ok {
				return r, true
			}
		}
	}
	if spare < 0 || size.X > p.size {
		return p.squeeze(size)
	}
	if s := p.shelves[spare]; s.height > height {
		p.shelves = slices.Insert(p.shelves, spare+1, shelf{top: s.top + height, height: s.height - height})
	}
	s := &p.shelves[spare]
	s.height = height
	s.gaps = append(s.gaps[:0], gap{0, p.size})
	return s.take(size)
}

// squeeze finds room on the lowest shelf of any class that has some, which wastes less than a larger square would.
func (p *Packer) squeeze(size image.Point) (image.Rectangle, bool) {
	var best *shelf
	for i := range p.shelves {
		s := &p.shelves[i]
		if s.used > 0 && s.height >= size.Y && s.find(size.X) >= 0 && (best == nil || s.height < best.height) {
			best = s
		}
	}
	if best == nil {
		return image.Rectangle{}, false
	}
	return best.take(size)
}

// find returns the first gap that is wide enough, or -1.
func (s *shelf) find(width int) int {
	return slices.IndexFunc(s.gaps, func(g gap) bool { return g.right-g.left >= width })
}

func (s *shelf) take(size image.Point) (image.Rectangle, bool) {
	i := s.find(size.X)
	if i < 0 {
		return image.Rectangle{}, false
	}
	g := &s.gaps[i]
	corner := image.Pt(g.left, s.top)
	g.left += size.X
	if g.left == g.right {
		s.gaps = slices.Delete(s.gaps, i, i+1)
	}
	s.used++
	return image.Rectangle{Min: corner, Max: corner.Add(size)}, true
}

func (s *shelf) give(g gap) {
	i, _ := slices.BinarySearchFunc(s.gaps, g, func(a, b gap) int { return cmp.Compare(a.left, b.left) })
	from, to := i, i
	if i > 0 && s.gaps[i-1].right == g.left {
		from = i - 1
		g.left = s.gaps[i-1].left
	}
	if i < len(s.gaps) && s.gaps[i].left == g.right {
		to = i + 1
		g.right = s.gaps[i].right
	}
	s.gaps = slices.Replace(s.gaps, from, to, g)
}

// Free takes back a rectangle that Alloc returned.
func (p *Packer) Free(r image.Rectangle) {
	i, _ := slices.BinarySearchFunc(p.shelves, r.Min.Y, func(s shelf, top int) int { return cmp.Compare(s.top, top) })
	s := &p.shelves[i]
	s.give(gap{r.Min.X, r.Max.X})
	s.used--
	p.mergeWithNext(i)
	p.mergeWithNext(i - 1)
}

func (p *Packer) mergeWithNext(i int) {
	if i >= 0 && i+1 < len(p.shelves) && p.shelves[i].used == 0 && p.shelves[i+1].used == 0 {
		p.shelves[i].height += p.shelves[i+1].height
		p.shelves = slices.Delete(p.shelves, i+1, i+2)
	}
}

// Grow doubles the side of the square. Every rectangle stays where it is.
func (p *Packer) Grow() {
	for i := range p.shelves {
		if s := &p.shelves[i]; s.used > 0 {
			s.give(gap{p.size, 2 * p.size})
		}
	}
	p.shelves = append(p.shelves, shelf{top: p.size, height: p.size})
	p.mergeWithNext(len(p.shelves) - 2)
	p.size *= 2
}
