package nav

import (
	"math"
	"slices"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/resize"
)

// floodsPerField is how many floods are kept for each field: the one in use, the next, and earlier ones for a rollback to return to.
const floodsPerField = 4

// guide is what a tick works out about one of the world's field searches.
type guide struct {
	sought bool
	// beacons are the positions of those with its name, and goals their cells.
	beacons []geom.Vec
	goals   []int32
	// flood is complete, or nil while the first is not ready.
	flood *flood
}

// keptFlood is a flood that may be asked for again. Its costs follow from its goals, so keeping it changes no result.
type keptFlood struct {
	flood
	// lastUse orders the floods by when they were asked for.
	lastUse uint64
}

// planFields keeps a field for each name and size that agents seek, and spends the tick's budget on those whose beacons have moved.
func (s *System) planFields() {
	s.assignFields()
	fields := s.searches.Fields
	pending := 0
	for i := range fields {
		if s.guides[i].sought && s.reviewField(&fields[i], &s.guides[i]) {
			pending++
		}
	}
	for i := range fields {
		f, guide := &fields[i], &s.guides[i]
		if !guide.sought {
			continue
		}
		l := s.Grid.layerFor(int(f.Size))
		if f.Pending {
			s.advanceField(f, l, max(s.FieldBudget/pending, 1))
		}
		guide.flood = nil
		if f.Ready {
			guide.flood = s.floodFor(l, f.Goals)
			guide.flood.complete()
		}
	}
}

// assignFields tells each seeker which field is its own. A field that nobody seeks is left for another name to take.
func (s *System) assignFields() {
	for i := range s.guides {
		s.guides[i].sought = false
	}
	s.guides = resize.AtLeast(s.guides, len(s.searches.Fields))
	for i := range s.walkers {
		w := &s.walkers[i]
		if w.agent.Mode != ToBeacon {
			continue
		}
		name, size := w.agent.Beacon, int32(s.Grid.sizeFor(w.agent.Radius))
		w.guide = slices.IndexFunc(s.searches.Fields, func(f FieldSearch) bool { return f.Size == size && f.Beacon == name })
		if w.guide < 0 {
			w.guide = s.addField(name, size)
		}
		s.guides[w.guide].sought = true
	}
	for i := range s.searches.Fields {
		if f := &s.searches.Fields[i]; !s.guides[i].sought {
			*f = FieldSearch{Goals: f.Goals[:0], NextGoals: f.NextGoals[:0]}
		}
	}
}

func (s *System) addField(name string, size int32) int {
	i := slices.IndexFunc(s.searches.Fields, func(f FieldSearch) bool { return f.Size == 0 })
	if i < 0 {
		i = len(s.searches.Fields)
		s.searches.Fields = append(s.searches.Fields, FieldSearch{})
		s.guides = resize.AtLeast(s.guides, len(s.searches.Fields))
	}
	s.searches.Fields[i].Beacon = name
	s.searches.Fields[i].Size = size
	return i
}

// reviewField finds a field's beacons, starts a new search if they are in other cells, and reports whether one is under way.
func (s *System) reviewField(f *FieldSearch, guide *guide) bool {
	g := s.Grid
	guide.beacons = guide.beacons[:0]
	for _, row := range s.beacons.All() {
		if beacon, at := row.Get(); beacon.Name == f.Beacon {
			guide.beacons = append(guide.beacons, at.Position)
		}
	}
	guide.goals = g.layerFor(int(f.Size)).appendGoals(guide.goals[:0], guide.beacons)
	if f.Extent != g.extent {
		f.Extent = g.extent
		f.Ready, f.Pending = false, false
	}
	if !f.Pending && (!f.Ready || !slices.Equal(f.Goals, guide.goals)) {
		f.NextGoals = append(f.NextGoals[:0], guide.goals...)
		f.Pending = true
		f.Work = 0
	}
	return f.Pending
}

// advanceField works on a field's next search, which takes over once the work covers every open cell.
func (s *System) advanceField(f *FieldSearch, l *layer, budget int) {
	f.Work = int32(min(max(int64(f.Work), 0)+int64(min(budget, MaxCells)), math.MaxInt32))
	s.floodFor(l, f.NextGoals).run(int(f.Work))
	if int(f.Work) >= s.Grid.open {
		f.Goals = append(f.Goals[:0], f.NextGoals...)
		f.Ready, f.Pending = true, false
	}
}

// floodFor returns the flood for some goals. If none is kept, it begins one in place of that which was asked for longest ago.
func (s *System) floodFor(l *layer, goals []int32) *flood {
	var found, oldest *keptFlood
	var latest uint64
	for _, kept := range s.floods {
		latest = max(latest, kept.lastUse)
		if kept.isFor(l, goals) {
			found = kept
		}
		if oldest == nil || kept.lastUse < oldest.lastUse {
			oldest = kept
		}
	}
	if found == nil {
		found = oldest
		if len(s.floods) < floodsPerField*len(s.searches.Fields) {
			found = &keptFlood{}
			s.floods = append(s.floods, found)
		}
		found.begin(l, goals)
	}
	found.lastUse = latest + 1
	return &found.flood
}

// nearCells is how many cells beyond its Within an agent heads straight for a beacon, and no longer by the field.
const nearCells = 3

// followField returns the velocity that takes an agent towards the nearest beacon.
func (s *System) followField(w *walker) geom.Vec {
	a, g, l, guide := w.agent, s.Grid, w.layer, &s.guides[w.guide]
	f := guide.flood
	cell, open := w.cell, true
	if w.walledIn {
		cell, open = l.nearestOpen(w.at, anyRegion)
	}
	switch {
	case len(guide.beacons) == 0 || !open:
		a.Status = NoPath
		return geom.Vec{}
	case f == nil || len(f.goals) == 0 && len(guide.goals) > 0:
		a.Status = Searching
		return geom.Vec{}
	case f.costs[g.index(cell)] == unreached:
		a.Status = NoPath
		return geom.Vec{}
	}
	a.Status = Moving
	index := g.index(cell)
	// Diagonals and detours make a path dearer than the distance that it covers.
	reach := geom.Mul(2*unitCost*float32(l.costs[index]), a.Within/g.narrowest+nearCells)
	if float32(f.costs[index]) <= reach {
		if velocity, near := s.closeIn(w, guide, f.costs[index] == 0); near {
			return velocity
		}
	}
	return f.heading(cell, w.at).Scale(a.Speed)
}

// closeIn returns the velocity for going straight to the nearest beacon, and whether the way is clear for that.
// An agent that is at the end of its field goes as near as it has room to.
func (s *System) closeIn(w *walker, guide *guide, atEnd bool) (geom.Vec, bool) {
	a, l := w.agent, w.layer
	beacon := guide.beacons[0]
	for _, other := range guide.beacons[1:] {
		if other.Sub(*w.position).Len() < beacon.Sub(*w.position).Len() {
			beacon = other
		}
	}
	if s.isWithin(w, beacon) {
		a.Status = Arrived
		return geom.Vec{}, true
	}
	cell, open := l.nearestOpen(l.local(beacon), anyRegion)
	if !open || w.walledIn {
		return geom.Vec{}, false
	}
	margin := l.margin(a.Radius)
	end := l.roomNear(cell, l.local(beacon), margin)
	line := end.Sub(w.at)
	if line.Len() <= closeEnough {
		a.Status = Arrived
		return geom.Vec{}, true
	}
	if atEnd && cell == w.cell || s.tracer.isClear(l, w.at, end, margin, l.costs[s.Grid.index(w.cell)]) {
		return line.Limit(a.speedToStopIn(line.Len())), true
	}
	return geom.Vec{}, false
}
