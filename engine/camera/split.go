package camera

import (
	"cmp"
	"math"
	"slices"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// screen lays a System's views out on an engine's picture. It is the engine's [engine.Views].
type screen struct {
	*System
	engine *engine.Engine
	// earlier holds the shots of the frame before, and entered counts the calls of Enter in this one.
	earlier []Shot
	entered int
	// isSplit is false while only the world's Camera is shown.
	isSplit bool
	// apart means that the views were too far from each other to merge, in the latest frame that tried.
	apart bool
}

func (s *screen) picture() geom.Rect {
	return geom.Rect{Max: geom.FromPoint(s.engine.Runtime.LogicalSize())}
}

// Plan implements [engine.Views].
func (s *screen) Plan() int {
	s.shots, s.earlier = s.earlier[:0], s.shots
	s.entered = 0
	s.listShots()
	if s.Merge {
		s.merge()
	}
	s.isSplit = len(s.shots) > 0
	if !s.isSplit || s.shots[0].Inset {
		s.shots = slices.Insert(s.shots, 0, Shot{Player: -1, Pane: s.picture()})
	}
	if !s.isSplit {
		return 0
	}
	s.layOut()
	s.shots = slices.DeleteFunc(s.shots, func(shot Shot) bool { return shot.Pane.Empty() })
	alpha := s.engine.Alpha()
	for i := range s.shots {
		shot := &s.shots[i]
		if shot.Entity.IsZero() {
			shot.Camera = s.View(alpha)
			continue
		}
		if was := slices.IndexFunc(s.earlier, func(old Shot) bool { return old.Entity == shot.Entity }); was >= 0 {
			shot.snapping = s.earlier[was].snapping
		}
		s.aim(shot, alpha)
	}
	s.isSplit = len(s.shots) > 0
	s.aimAtWhole()
	return len(s.shots)
}

// listShots adds a shot for each view that this machine shows: insets last, and otherwise by player.
func (s *screen) listShots() {
	watched := cmp.Or(s.Watch, s.engine.LocalPlayers(), s.engine.Players())
	for e, row := range s.views.All() {
		v := row.Get()
		isWatched := 0 <= v.Player && v.Player < engine.MaxPlayers && watched.Has(v.Player)
		if v.Hidden || !v.Shared && !isWatched {
			continue
		}
		shot := Shot{Entity: e, Player: v.Player, Inset: v.Inset, Unlit: v.Unlit, background: v.Background}
		if v.Shared {
			shot.Player = -1
		}
		if v.Inset {
			shot.background = cmp.Or(v.Background, s.engine.Background, runtime.RGB(0))
		}
		s.shots = append(s.shots, shot)
	}
	slices.SortFunc(s.shots, func(a, b Shot) int {
		switch {
		case a.Inset == b.Inset:
			return cmp.Or(a.Player-b.Player, a.Entity.Index()-b.Entity.Index())
		case a.Inset:
			return 1
		}
		return -1
	})
}

// layOut gives each view's shot its pane.
func (s *screen) layOut() {
	picture := s.picture()
	sharing := 0
	for _, shot := range s.shots {
		if s.splitsPicture(shot) {
			sharing++
		}
	}
	placed := 0
	for i := range s.shots {
		shot := &s.shots[i]
		v := s.viewOf.Get(shot.Entity)
		switch {
		case v == nil:
		case v.splits():
			shot.Pane = s.cell(placed, sharing)
			placed++
		case v.Inset && !v.Shared:
			shot.Pane = partOf(s.paneOf(v.Player), v.Viewport).Intersect(picture)
		default:
			shot.Pane = partOf(picture, v.Viewport).Intersect(picture)
		}
	}
}

func (v *View) splits() bool { return !v.Inset && v.Viewport == geom.Rect{} }

// paneOf returns the pane of a player's own view, or else the whole picture.
func (s *screen) paneOf(player int) geom.Rect {
	for _, shot := range s.shots {
		if shot.Player == player && !shot.Inset {
			return shot.Pane
		}
	}
	return s.picture()
}

// partOf returns the whole pixels that some fractions of an area cover. Zero fractions stand for all of it.
func partOf(area, fractions geom.Rect) geom.Rect {
	if fractions == (geom.Rect{}) {
		return area
	}
	size := area.Size()
	return geom.Rect{Min: fractions.Min.Mul(size).Round(), Max: fractions.Max.Mul(size).Round()}.Move(area.Min)
}

// cell returns the pane of the i'th of count views that split the picture. They fill it
// row by row, and those of a short last row are wider.
func (s *screen) cell(i, count int) geom.Rect {
	picture := s.picture()
	columns := int(math.Ceil(math.Sqrt(float64(count))))
	rows := (count + columns - 1) / columns
	if s.Stacked || picture.Max.Y > picture.Max.X {
		columns, rows = rows, columns
	}
	row := i / columns
	inRow := min(columns, count-row*columns)
	left, right := s.slot(i%columns, inRow, picture.Max.X)
	top, bottom := s.slot(row, rows, picture.Max.Y)
	return geom.Rect{Min: geom.V(left, top), Max: geom.V(right, bottom)}
}

// slot returns the ends of the i'th of count equal parts of a length, which have borders between them.
func (s *screen) slot(i, count int, length float32) (from, to float32) {
	border := float32(max(s.Border, 0))
	step := (length + border) / float32(count)
	return geom.Round(step * float32(i)), geom.Round(step*float32(i+1)) - border
}

// Enter implements [engine.Views].
func (s *screen) Enter(view int) {
	rt := s.engine.Runtime
	s.current = view
	shot := &s.shots[view]
	rt.PushState()
	// A view is entered again for the tools, which draw over what is there.
	if s.entered < len(s.shots) {
		s.drawBackground(shot)
	}
	s.entered++
	rt.SetPane(shot.Pane)
	s.setCamera(shot)
}

func (s *screen) drawBackground(shot *Shot) {
	rt := s.engine.Runtime
	rt.PushState()
	defer rt.PopState()
	rt.ResetCamera()
	rt.SetBlend(runtime.BlendAlpha)
	if border := float32(s.Border); border > 0 && shot.Pane != s.picture() {
		rt.DrawRectangle(shot.Pane.Grow(border), border, s.BorderColor)
	}
	if shot.background != (runtime.Color{}) {
		rt.FillRectangle(shot.Pane, shot.background)
	}
}

// Leave implements [engine.Views].
func (s *screen) Leave() {
	s.engine.Runtime.PopState()
	s.aimAtWhole()
}

// aimAtWhole gives what is drawn outside the views, such as menus, the first one's camera.
func (s *screen) aimAtWhole() {
	s.current = 0
	if len(s.shots) > 0 {
		s.setCamera(&s.shots[0])
	}
}

func (s *screen) setCamera(shot *Shot) {
	s.engine.Runtime.SetCamera(shot.Camera)
	s.snapSprites(shot.Camera)
}

// draw is the system that starts the Draw phase.
func (s *screen) draw() {
	if len(s.shots) == 0 {
		return
	}
	if !s.isSplit {
		s.shots[0].Camera = s.View(s.engine.Alpha())
	}
	s.setCamera(&s.shots[s.current])
}
