package nav

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/geom"
)

// Mode is where an [Agent] is trying to go.
type Mode uint8

// The modes.
const (
	Stand    Mode = iota // nowhere, though others may nudge it
	ToGoal               // to the point Goal
	ToTarget             // after the entity Target
	ToBeacon             // after the nearest [Beacon] with its Beacon's name
)

// EnumNames returns the names that files use.
func (Mode) EnumNames() []string { return []string{"Stand", "ToGoal", "ToTarget", "ToBeacon"} }

// Status is how an [Agent] is getting on.
type Status uint8

// The statuses.
const (
	Idle      Status = iota // it has nowhere to go
	Searching               // it is waiting for a path
	Moving                  // it is on its way
	Arrived                 // it is there, or as near as walls and others with its goal allow
	NoPath                  // there is no way, until the map changes or its goal moves
)

// EnumNames returns the names that files use.
func (Status) EnumNames() []string {
	return []string{"Idle", "Searching", "Moving", "Arrived", "NoPath"}
}

// Agent is the component that walks an entity round walls and other agents. The entity needs a
// Transform, and no parent that moves it. Distances are in pixels, and times in ticks.
type Agent struct {
	// Radius is that of the circle that it keeps clear of walls and agents.
	Radius float32 `obj:",min=0"`
	// Speed is the most that it goes in a tick.
	Speed float32 `obj:",min=0"`
	// Acceleration, unless it is 0, is the most that its velocity changes in a tick. It then slows down to arrive.
	Acceleration float32 `obj:",min=0"`
	// Within is how near it has to come to have arrived.
	Within float32 `obj:",min=0"`
	// Weave is the angle, in radians, by which it strays to each side of its way, in a rhythm of its own.
	// It spreads a crowd that would otherwise walk in single file.
	Weave float32 `obj:",min=0,max=1.2"`
	// Ghost lets it and other agents pass through each other.
	Ghost bool
	// Manual leaves the Transform alone, for a game that gives Velocity to a physics body or a mover of its own.
	Manual bool

	// Mode says which of Goal, Target and Beacon counts. While it follows a Target, Goal is that one's position.
	Mode   Mode
	Goal   geom.Vec
	Target ecs.Entity
	Beacon string

	// The system sets the rest in each tick.

	Status   Status   `obj:",readonly"`
	Velocity geom.Vec `obj:",readonly"`
	// Delayed counts the ticks for which it has been held up. Below 0, it counts those left of squeezing through oncoming agents.
	Delayed int32 `obj:",readonly"`
	Route   Route `obj:",readonly"`
}

// Route is the path that an agent has been given.
type Route struct {
	// Points are where it turns, and Next is the index of the one that it is heading for.
	Points []geom.Vec
	Next   int32
	// Planned means that a search has answered. Goal, Radius and Digest are then what
	// it was asked, and Points is empty if there was no way. Digest stands for the map's cells.
	Planned bool
	Goal    geom.Vec
	Radius  float32
	Digest  uint64
	// Rest is where the agent was when it arrived. If it is pushed far from there, it sets off again.
	Rest geom.Vec
	// Due, unless it is 0, is its turn for a search: the lowest goes first.
	Due uint64
}

// SetDefaults gives an agent in a prefab a size and a speed.
func (a *Agent) SetDefaults() {
	a.Radius = 6
	a.Speed = 1
}

// Needs names the part that moves agents, for the engine's warning.
func (Agent) Needs() string { return installCall }

// GoTo sends the agent to a point. Like Follow and Seek, it can be called in every tick.
func (a *Agent) GoTo(goal geom.Vec) {
	a.order(ToGoal, a.Goal == goal)
	a.Goal = goal
}

// Follow sends the agent after an entity, for as long as that has a Transform.
func (a *Agent) Follow(target ecs.Entity) {
	a.order(ToTarget, a.Target == target)
	a.Target = target
}

// Seek sends the agent after the nearest beacon of a name. All who seek it share one search.
func (a *Agent) Seek(beacon string) {
	a.order(ToBeacon, a.Beacon == beacon)
	a.Beacon = beacon
}

// Stop makes the agent stand.
func (a *Agent) Stop() {
	a.Mode = Stand
	a.Status = Idle
}

// order changes the mode. After a new order, Status no longer tells of the last one.
func (a *Agent) order(mode Mode, samePlace bool) {
	if a.Mode != mode || !samePlace {
		a.Mode = mode
		a.Status = Searching
	}
}

// Path returns the points that the agent has yet to pass. It is empty for one that seeks a beacon.
func (a *Agent) Path() []geom.Vec {
	return a.Route.Points[min(max(int(a.Route.Next), 0), len(a.Route.Points)):]
}

// speedToStopIn returns the highest speed from which the agent can come to rest within a distance.
func (a *Agent) speedToStopIn(distance float32) float32 {
	if a.Acceleration <= 0 {
		return max(a.Speed, 0)
	}
	// It slows by one step in each tick, so the distance is the sum of an arithmetic series.
	half := geom.Mul(a.Acceleration, 0.5)
	return max(min(a.Speed, geom.Sqrt(geom.Mul(half, half)+geom.Mul(2*a.Acceleration, distance))-half), 0)
}

func (r *Route) clear() { *r = Route{Points: r.Points[:0]} }

// Beacon is the component that marks an entity for agents to seek. See [Agent.Seek].
type Beacon struct {
	Name string
}

// Needs names the part that leads agents to beacons, for the engine's warning.
func (Beacon) Needs() string { return installCall }
