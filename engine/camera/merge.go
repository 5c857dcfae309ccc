package camera

import (
	"slices"

	"github.com/sortie/sortie/geom"
)

// Views merge when their centres lie within mergeShare of the picture, and part beyond splitShare
// of it. The gap between the two keeps a player who stands at the limit from making the picture flicker.
const mergeShare, splitShare = 0.55, 0.8

// merge replaces the shots that would split the picture by one, if their views look at places that fit in it together.
func (s *screen) merge() {
	first, count := -1, 0
	var spread geom.Rect
	for i, shot := range s.shots {
		if !s.splitsPicture(shot) {
			continue
		}
		center := s.placed(shot.Entity, s.engine.Alpha()).Center
		if count == 0 {
			first = i
			spread = geom.Rect{Min: center, Max: center}
		}
		spread = spread.Union(geom.Rect{Min: center, Max: center})
		count++
	}
	if count < 2 {
		return
	}
	share := float32(splitShare)
	if s.apart {
		share = mergeShare
	}
	whole := s.viewOf.Get(s.shots[first].Entity).Camera
	whole.Size = s.picture().Size()
	room := whole.span().Scale(share)
	s.apart = spread.Size().X > room.X || spread.Size().Y > room.Y
	if s.apart {
		return
	}
	merged := s.shots[first]
	merged.Player = -1
	merged.isMerged = true
	merged.middle = spread.Center()
	s.shots = slices.Insert(slices.DeleteFunc(s.shots, s.splitsPicture), first, merged)
}

func (s *screen) splitsPicture(shot Shot) bool {
	v := s.viewOf.Get(shot.Entity)
	return v != nil && v.splits()
}
