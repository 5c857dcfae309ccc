package collide

import (
	"slices"

	"github.com/sortie/sortie/geom"
)

// minArea is the least area of a polygon, in square pixels.
const minArea = 1.0 / 256

// turn is positive if the way from a through b to c bends clockwise on screen,
// and zero if it is straight. It is twice the area of that triangle.
func turn(a, b, c geom.Vec) float64 {
	abX, abY := float64(b.X)-float64(a.X), float64(b.Y)-float64(a.Y)
	bcX, bcY := float64(c.X)-float64(b.X), float64(c.Y)-float64(b.Y)
	return float64(abX*bcY) - float64(abY*bcX)
}

// decompose cuts a polygon into convex pieces: it clips off ears, and then
// merges the triangles while they stay convex (Hertel and Mehlhorn's method).
func decompose(outline []geom.Vec) ([]Convex, flaw) {
	points := corners(outline)
	if selfCrossing(points) {
		return nil, crossesItself
	}
	var twiceArea float64
	for i := 2; i < len(points); i++ {
		twiceArea += turn(points[0], points[i-1], points[i])
	}
	if max(twiceArea, -twiceArea) < 2*minArea {
		return nil, noArea
	}
	if twiceArea < 0 {
		slices.Reverse(points)
	}
	triangles := clipEars(points)
	if triangles == nil {
		return nil, crossesItself
	}
	var pieces []Convex
	for _, indices := range mergeConvex(points, triangles) {
		c := Convex{count: len(indices)}
		for k, from := range indices {
			to := indices[(k+1)%len(indices)]
			c.points[k] = points[from]
			c.normals[k] = outward(points[to].Sub(points[from]).Unit())
			if to != (from+1)%len(points) {
				c.inner |= 1 << k
			}
		}
		pieces = append(pieces, c)
	}
	return pieces, flawless
}

// corners returns the points of a closed outline at which it bends.
func corners(outline []geom.Vec) []geom.Vec {
	points := slices.Clone(outline)
	for straight := true; straight; {
		straight = false
		for i := 0; i < len(points); i++ {
			n := len(points)
			if turn(points[(i+n-1)%n], points[i], points[(i+1)%n]) == 0 {
				points = slices.Delete(points, i, i+1)
				straight = true
			}
		}
	}
	return points
}

func selfCrossing(points []geom.Vec) bool {
	parts := func(a, b, c, d geom.Vec) bool { return turn(a, b, c)*turn(a, b, d) < 0 }
	for i, a := range points {
		b := points[(i+1)%len(points)]
		for j, c := range points[:i] {
			if d := points[j+1]; parts(a, b, c, d) && parts(c, d, a, b) {
				return true
			}
		}
	}
	return false
}

// clipEars returns the triangles of a clockwise polygon as indices of its points, or nil if it has none.
func clipEars(points []geom.Vec) (triangles [][]int) {
	left := make([]int, len(points))
	for i := range left {
		left[i] = i
	}
	for i, failures := 0, 0; len(left) >= 3; i++ {
		n := len(left)
		i %= n
		ear := []int{left[(i+n-1)%n], left[i], left[(i+1)%n]}
		a, b, c := points[ear[0]], points[ear[1]], points[ear[2]]
		inside := func(index int) bool {
			p := points[index]
			return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0
		}
		switch bend := turn(a, b, c); {
		case bend > 0 && !slices.ContainsFunc(left, inside):
			triangles = append(triangles, ear)
		case bend == 0 && failures >= n: // a sliver with no area
		case failures >= 2*n:
			return nil
		default:
			failures++
			continue
		}
		left = slices.Delete(left, i, i+1)
		failures = 0
	}
	return triangles
}

// mergeConvex joins neighbouring pieces wherever the result is convex and has few enough corners.
func mergeConvex(points []geom.Vec, triangles [][]int) (pieces [][]int) {
	// owner gives the piece that has each side, from one index to another.
	owner := map[[2]int]int{}
	for _, piece := range triangles {
		for k := 0; k < len(piece); k++ {
			other, shared := owner[[2]int{piece[(k+1)%len(piece)], piece[k]}]
			if !shared || pieces[other] == nil {
				continue
			}
			if joined := join(points, piece, k, pieces[other]); joined != nil {
				pieces[other] = nil
				piece = joined
				k = -1 // look at every side of the larger piece
			}
		}
		for k, from := range piece {
			owner[[2]int{from, piece[(k+1)%len(piece)]}] = len(pieces)
		}
		pieces = append(pieces, piece)
	}
	return slices.DeleteFunc(pieces, func(piece []int) bool { return piece == nil })
}

// join returns the union of a and b, which share the side that starts at a[side], or nil if that is no valid piece.
func join(points []geom.Vec, a []int, side int, b []int) []int {
	if len(a)+len(b)-2 > maxCorners {
		return nil
	}
	var joined []int
	for k := range len(a) - 1 {
		joined = append(joined, a[(side+1+k)%len(a)])
	}
	start := slices.Index(b, a[side])
	for k := range len(b) - 1 {
		joined = append(joined, b[(start+k)%len(b)])
	}
	for k, n := 0, len(joined); k < n; k++ {
		if turn(points[joined[k]], points[joined[(k+1)%n]], points[joined[(k+2)%n]]) <= 0 {
			return nil
		}
	}
	return joined
}
