package nav

import (
	"cmp"
	"math"
	"slices"

	"github.com/sortie/sortie/geom"
)

const (
	// refreshDelay is how many ticks' worth of other requests go before that of an agent whose route may merely be no longer the best.
	refreshDelay = 120
	// checkInterval is how often, in ticks, an agent looks whether the crowd has pushed it behind a wall.
	checkInterval = 16
	// lookAhead is how many cells far it then looks.
	lookAhead = 6
	// searchOverhead is the work that each search counts for, besides its cells.
	searchOverhead = 16
	// anyCost lets a line cross every open cell.
	anyCost = math.MaxUint8
)

// turn is an agent's place in the queue for searches.
type turn struct {
	due    uint64
	walker int
}

// planRoutes spends the tick's budget on the agents that have waited longest.
func (s *System) planRoutes() {
	current := &s.searches.Path
	var searcher *walker
	s.waiting = s.waiting[:0]
	for i := range s.walkers {
		w := &s.walkers[i]
		switch {
		case !s.reviewRoute(w):
		case w.entity == current.Agent:
			searcher = w
		case w.agent.Route.Due != 0:
			s.waiting = append(s.waiting, turn{w.agent.Route.Due, i})
		}
	}
	budget := min(max(s.PathBudget, 1), math.MaxInt32/2)
	if searcher != nil && !s.pursue(searcher, &budget) {
		return
	}
	*current = PathSearch{}
	slices.SortFunc(s.waiting, func(a, b turn) int { return cmp.Or(cmp.Compare(a.due, b.due), a.walker-b.walker) })
	for i := 0; i < len(s.waiting) && budget > 0; i++ {
		w := &s.walkers[s.waiting[i].walker]
		*current = PathSearch{Agent: w.entity, From: *w.position, To: w.agent.Goal, Radius: w.agent.Radius}
		if !s.pursue(w, &budget) {
			return
		}
		*current = PathSearch{}
	}
}

// reviewRoute asks for a search if an agent's route no longer serves. It reports whether the agent is one that uses a route.
func (s *System) reviewRoute(w *walker) bool {
	a, r, g := w.agent, &w.agent.Route, s.Grid
	if a.Mode == ToTarget {
		if target := s.transforms.Get(a.Target); target != nil {
			a.Goal = target.Position
		} else {
			a.Stop()
		}
	}
	if a.Mode != ToGoal && a.Mode != ToTarget {
		r.clear()
		return false
	}
	now := s.engine.Ticks()
	if r.Planned && r.Goal != a.Goal {
		s.followGoal(w)
	}
	if a.Status == Arrived && w.position.Sub(r.Rest).Len() > s.nearness(a)+a.Speed {
		a.Status = Searching
		r.clear()
	}
	if a.Status != Arrived {
		r.Rest = *w.position
	}
	stale := r.Digest != g.digest
	switch {
	case !r.Planned || r.Radius != a.Radius || r.Goal != a.Goal:
		r.request(now)
	case a.Status == Arrived:
	case (stale && r.Due == 0 || (now+uint64(w.entity.Index()))%checkInterval == 0) && s.isCutOff(w):
		r.request(now)
	case stale && len(r.Points) == 0:
		r.request(now)
	case stale:
		r.request(now + refreshDelay)
	}
	return true
}

// nearness returns the distance within which a crowd may jostle an agent without taking it off its route.
func (s *System) nearness(a *Agent) float32 {
	return max(geom.Mul(2, s.Grid.narrowest), geom.Mul(4, a.Radius))
}

func (r *Route) request(due uint64) {
	if r.Due == 0 || due < r.Due {
		r.Due = due
	}
}

// followGoal moves the end of a route with its goal, while that stays in the same open cell.
func (s *System) followGoal(w *walker) {
	a, r, l := w.agent, &w.agent.Route, w.layer
	if a.Status == Arrived {
		a.Status = Moving
	}
	goal := l.local(a.Goal)
	cell := s.Grid.pointAt(goal)
	if cell != s.Grid.pointAt(l.local(r.Goal)) || !l.isOpen(cell) {
		return
	}
	r.Goal = a.Goal
	if last := len(r.Points) - 1; last >= 0 {
		r.Points[last] = l.world(l.roomNear(cell, goal, l.margin(a.Radius)))
		r.Next = min(r.Next, int32(last))
	}
}

// isCutOff reports whether there is a wall close ahead, between an agent and its next point. A wall
// that it only grazes counts once it is held up, since it usually slides past those.
func (s *System) isCutOff(w *walker) bool {
	path := w.agent.Path()
	if len(path) == 0 || w.walledIn {
		return false
	}
	ahead := path[0].Sub(*w.position).Limit(lookAhead * s.Grid.narrowest)
	if w.agent.Delayed >= settlingTicks {
		return !s.tracer.isClear(w.layer, w.at, w.at.Add(ahead), w.layer.margin(w.agent.Radius), anyCost)
	}
	return !s.tracer.crosses(w.layer, w.at, w.at.Add(ahead), anyCost)
}

// pursue works on the world's path search, and reports whether it is over. It ends in the tick in which the
// work allowed so far covers what it takes on the present grid, however far s.search has really got.
func (s *System) pursue(w *walker, budget *int) (over bool) {
	current, g := &s.searches.Path, s.Grid
	l := g.layerFor(g.sizeFor(current.Radius))
	start, goal, possible := l.ends(l.local(current.From), l.local(current.To))
	if possible {
		done := min(max(int(current.Work), 0), math.MaxInt32/2)
		allowed := done + *budget
		s.search.ask(l, start, goal)
		s.search.run(allowed)
		if !s.search.over || s.search.work > allowed {
			current.Work = int32(allowed)
			return false
		}
		*budget -= max(s.search.work-done, 0)
	}
	r := &w.agent.Route
	*r = Route{Points: r.Points[:0], Planned: true, Goal: current.To, Radius: current.Radius, Digest: g.digest, Rest: r.Rest}
	s.tracer.work = searchOverhead
	if possible && s.search.found {
		r.Points = s.tracer.appendTurns(r.Points, &s.search, current.From, current.To, current.Radius)
	}
	*budget -= s.tracer.work
	return true
}

// followRoute returns the velocity that takes an agent along its route.
func (s *System) followRoute(w *walker) geom.Vec {
	a, r := w.agent, &w.agent.Route
	if a.Status == Arrived && a.Mode == ToGoal {
		return geom.Vec{}
	}
	upToDate := r.Planned && r.Goal == a.Goal
	if s.isWithin(w, a.Goal) {
		a.Status = Arrived
		return geom.Vec{}
	}
	path := s.passPoints(w)
	if len(path) == 0 {
		a.Status = Searching
		if r.Planned && r.Due == 0 {
			a.Status = NoPath
		}
		return geom.Vec{}
	}
	a.Status = Moving
	line := path[0].Sub(*w.position)
	if len(path) > 1 {
		rest := line.Len() + path[len(path)-1].Sub(path[0]).Len()
		return line.Limit(a.speedToStopIn(rest))
	}
	if line.Dot(line) <= closeEnough*closeEnough {
		a.Status = Searching
		if upToDate {
			a.Status = Arrived
		}
		return geom.Vec{}
	}
	return line.Limit(a.speedToStopIn(line.Len()))
}

// closeEnough is the distance, in pixels, at which an agent is on a point.
const closeEnough = 1.0 / 16

// isWithin reports whether an agent has come near enough to a point, with no wall between.
func (s *System) isWithin(w *walker, goal geom.Vec) bool {
	line, within := goal.Sub(*w.position), max(w.agent.Within, closeEnough)
	return line.Dot(line) <= within*within && s.sees(w, goal)
}

// sees reports whether a line from an agent to a point crosses no blocked cell, before that of the point itself.
func (s *System) sees(w *walker, goal geom.Vec) bool {
	l := s.Grid.layerFor(1)
	from, to := l.local(*w.position), l.local(goal)
	if !l.isOpen(s.Grid.pointAt(to)) {
		to = to.Add(from.Sub(to).Limit(s.Grid.narrowest))
	}
	return s.tracer.crosses(l, from, to, anyCost)
}

// passPoints moves a route on past the turns that the agent has made, and returns the rest.
func (s *System) passPoints(w *walker) []geom.Vec {
	path := w.agent.Path()
	for len(path) > 1 && s.hasTurned(w, path[0], path[1]) {
		path = path[1:]
	}
	w.agent.Route.Next = int32(len(w.agent.Route.Points) - len(path))
	return path
}

// hasTurned reports whether an agent can head for the point after a turn. In a crowd it cannot
// stand on each turn, so being near one with a clear way on is enough.
func (s *System) hasTurned(w *walker, turn, next geom.Vec) bool {
	a, l := w.agent, w.layer
	apart, near := turn.Sub(*w.position).Len(), s.nearness(a)
	if apart <= closeEnough {
		return true
	}
	held := a.Delayed != 0
	if w.walledIn || apart > near || s.Grid.noDiagonals && !held {
		return false
	}
	end := w.at.Add(next.Sub(*w.position).Limit(2 * near))
	if held {
		return s.tracer.crosses(l, w.at, end, anyCost)
	}
	return s.tracer.isClear(l, w.at, end, l.margin(a.Radius), l.costs[s.Grid.index(w.cell)])
}
