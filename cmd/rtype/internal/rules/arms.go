package rules

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/geom"
)

// The most of each power-up that a ship can hold.
const (
	PodLevels   = 3
	maxSpeedUps = 3
	MaxMissiles = 2
	MaxGuards   = 2
)

// Gift is a kind of power-up.
type Gift uint8

// The gifts. Each of the three lasers also brings the pod, or grows it.
const (
	WaveLaser Gift = iota
	PrismLaser
	CrawlerLaser
	SpeedUp
	Missiles
	Guard
	lasers = SpeedUp
)

// EnumNames returns the names that files use.
func (Gift) EnumNames() []string {
	return []string{"wave", "prism", "crawler", "speed", "missiles", "guard"}
}

// Arms are the power-ups that a player has collected. They last from stage to stage.
type Arms struct {
	Laser                           Gift
	Pod, SpeedUps, Missiles, Guards int
}

func (a *Arms) add(gift Gift) {
	switch gift {
	case SpeedUp:
		a.SpeedUps = min(a.SpeedUps+1, maxSpeedUps)
	case Missiles:
		a.Missiles = min(a.Missiles+1, MaxMissiles)
	case Guard:
		a.Guards = min(a.Guards+1, MaxGuards)
	default:
		a.Laser = gift
		a.Pod = min(a.Pod+1, PodLevels)
	}
}

// level returns the index of the pod's level.
func (a *Arms) level() int { return min(max(a.Pod, 1), PodLevels) - 1 }

// Pickup is a power-up that a ship collects by touching it.
type Pickup struct {
	Gift  Gift
	Score int
	Blast Prefab // the flash and the sound as it is collected
}

// Buoy makes a flier bob, and rise or sink to keep clear of the terrain, so that a ship can reach it.
type Buoy struct{ Swing }

func (g *Game) buoySystem() func() {
	const lead, fastest = 48, 1.2
	buoys := ecs.NewQuery3[geom.Transform, Buoy, Velocity](g.world)
	return func() {
		for _, row := range buoys.All() {
			at, buoy, velocity := row.Get()
			height := g.ClearHeight(at.Position.Sub(geom.V(lead, 0)), lead+ShipMargin)
			velocity.Y = buoy.step() + geom.Clamp((height-at.Position.Y)/8, -fastest, fastest)
		}
	}
}

func (g *Game) collect(c contact, ship *Ship, pickup *Pickup) {
	g.world.Despawn(c.B)
	g.pilot(ship.Player).Arms.add(pickup.Gift)
	ship.Gift = pickup.Gift
	ship.Gifted = GiftTicks
	g.award(ship.Player, pickup.Score)
	g.spawn(pickup.Blast, ecs.Get[geom.Transform](g.world, c.B).Position)
}

// equip gives a ship the pod and the guards that its player has earned.
func (g *Game) equip(e ecs.Entity, ship *Ship, at geom.Vec) {
	arms := &g.pilot(ship.Player).Arms
	if arms.Pod > 0 && !g.world.Alive(ship.Companion) {
		ship.Companion = g.spawnEscort(e, ship, ship.Pod, at)
	}
	for ; ship.Guards < min(arms.Guards, MaxGuards); ship.Guards++ {
		if orbit := ecs.Get[Orbit](g.world, g.spawnEscort(e, ship, ship.Guard, at)); orbit != nil {
			orbit.Angle = geom.Turn / MaxGuards * float32(ship.Guards)
		}
	}
}

// spawnEscort spawns a pod or a guard as a child of a ship, so that it is lost with the ship.
func (g *Game) spawnEscort(e ecs.Entity, ship *Ship, prefab Prefab, at geom.Vec) ecs.Entity {
	escort := g.spawn(prefab, at)
	if bumper := ecs.Get[Bumper](g.world, escort); bumper != nil {
		bumper.Player = ship.Player
	}
	if g.world.Alive(escort) {
		g.family.Set(escort, e)
	}
	return escort
}
