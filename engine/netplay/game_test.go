package netplay_test

import (
	"errors"
	"log/slog"
	"testing"
	"time"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/netplaytest"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// The links that the targets name.
var (
	lan      = netplay.Conditions{RoundTrip: 2 * time.Millisecond}
	ordinary = netplay.Conditions{RoundTrip: 150 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.05}
	dreadful = netplay.Conditions{RoundTrip: 300 * time.Millisecond, Jitter: 40 * time.Millisecond, Loss: 0.15}
)

var (
	config = runtime.Config{Width: 8, Height: 8}
	// quiet is for a machine that is expected to warn.
	quiet = runtime.Config{Width: 8, Height: 8, Log: slog.New(slog.DiscardHandler)}
)

type (
	ship struct {
		Player int
		Shots  int
		Orders int32
	}
	shot struct{ Age int }
)

// game is a small game whose world depends on every part of every player's input.
type game struct {
	*engine.Engine
	*netplaytest.Machine
	registry *scene.Registry
	steer    engine.Directions
	fire     engine.Action
	ships    *ecs.Query2[geom.Transform, ship]
	shots    *ecs.Query2[geom.Transform, shot]
}

func newGame(rt runtime.IRuntime) (*game, error) {
	e := engine.New(rt, 7)
	g := &game{
		Engine:   e,
		registry: components.NewRegistry(rt.Assets()),
		steer:    e.Actions.DefineDirections(),
		fire:     e.Actions.Define("fire"),
		ships:    ecs.NewQuery2[geom.Transform, ship](e.World),
		shots:    ecs.NewQuery2[geom.Transform, shot](e.World),
	}
	e.Add(engine.Tick, "ships", g.flyShips)
	e.Add(engine.Tick, "shots", g.flyShots)
	return g, errors.Join(scene.Register[ship](g.registry, "Ship"), scene.Register[shot](g.registry, "Shot"))
}

func (g *game) flyShips() {
	for player := range g.Joined().All() {
		g.World.Spawn(geom.At(g.Random().Range(0, 100), 0), ship{Player: player})
	}
	for entity, row := range g.ships.All() {
		at, s := row.Get()
		in := g.InputOf(s.Player)
		at.Position = at.Position.Add(in.Steering(g.steer)).Lerp(in.Pointer, 0.01)
		s.Orders += in.Command.Values[0]
		if in.Pressed(g.fire) {
			s.Shots++
			g.World.Spawn(*at, shot{})
		}
		if g.Left().Has(s.Player) {
			g.World.Despawn(entity)
		}
	}
}

func (g *game) flyShots() {
	for entity, row := range g.shots.All() {
		at, s := row.Get()
		at.Position.X += g.Random().Float32()
		s.Age++
		if s.Age > 20 {
			g.World.Despawn(entity)
		}
	}
}

// shipOf returns a player's ship, or nil.
func (g *game) shipOf(player int) *ship {
	for _, row := range g.ships.All() {
		if _, s := row.Get(); s.Player == player {
			return s
		}
	}
	return nil
}

// mash plays every seat as a busy player does: about eight changes a second.
func (g *game) mash(seed uint64) {
	random := engine.Random{State: seed}
	var held [engine.MaxPlayers]engine.Input
	g.AddController("mash", func(seat int, _ engine.Input) engine.Input {
		if random.Chance(8.0 / engine.TickRate) {
			action := engine.Action(random.IntN(5))
			held[seat].Set(action, 1-held[seat].Strength(action))
		}
		return held[seat]
	})
}

// join adds a machine. Prepare, which may be nil, runs before it goes online.
func join(n *netplaytest.Network, config runtime.Config, options netplay.Options, prepare func(*game)) *game {
	var g *game
	machine := n.Add(config, func(rt runtime.IRuntime, link netplay.Link) (*engine.Engine, *netplay.Session, error) {
		var err error
		if g, err = newGame(rt); err != nil {
			return nil, nil, err
		}
		if prepare != nil {
			prepare(g)
		}
		options.Registry = g.registry
		return g.Engine, netplay.Install(g.Engine, link, options), nil
	})
	g.Machine = machine
	return g
}

// joinBusy adds a machine with a busy player, and waits until it plays.
func joinBusy(n *netplaytest.Network, options netplay.Options) *game {
	g := join(n, config, options, func(g *game) { g.mash(uint64(len(n.Machines()))) })
	n.Until("the new machine to be in the match", 10*time.Second, func() bool {
		state := g.Session.State()
		return state == netplay.Playing || state == netplay.Waiting || state == netplay.Watching && options.Spectator
	})
	return g
}

// audit fails the test if two machines make one tick final with different worlds, or one machine does
// so twice. A match that lost all its players, and was founded again from an earlier world, counts as another.
type audit struct {
	t     testing.TB
	ticks map[moment]finalTick
}

type moment struct {
	founding uint64
	tick     uint64
}

type finalTick struct {
	sum    uint64
	inputs engine.Inputs
}

func newAudit(t testing.TB) *audit { return &audit{t, map[moment]finalTick{}} }

func (a *audit) watch(g *game) {
	var last moment
	g.Add(engine.Final, "audit", func() {
		tick := g.Ticks()
		at := moment{g.Session.Founding(), tick}
		now := finalTick{sum: g.World.Checksum(), inputs: engine.Inputs{Players: g.Players()}}
		for player := range g.Players().All() {
			now.inputs.Of[player] = *g.InputOf(player)
		}
		switch first, seen := a.ticks[at]; {
		case at.founding == last.founding && tick <= last.tick:
			a.t.Fatalf("%v made tick %d final after tick %d", g.Machine, tick, last.tick)
		case seen && first != now:
			a.t.Fatalf("%v made tick %d final for players %08b, and another machine for %08b, with other worlds; equal inputs: %v",
				g.Machine, tick, now.inputs.Players, first.inputs.Players, now.inputs == first.inputs)
		}
		a.ticks[at] = now
		last = at
	})
}
