//go:build headless

package main

import (
	"image"
	"slices"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/nav"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/engine/sequence"
	"github.com/sortie/sortie/geom"
)

// bot plays as a person would, by looking at the world and pressing the actions. It remembers
// nothing, so it goes on after a load, a fall or a rollback. It opens every chest.
type bot struct {
	*game
	grid     *nav.Grid
	foes     *ecs.Query1[geom.Transform]
	harms    *ecs.Query2[geom.Transform, physics.Body]
	visitors *ecs.Query2[geom.Transform, sequence.Visitor]
	triggers *ecs.Query3[geom.Transform, sequence.Trigger, sequence.Runner]
	runners  *ecs.Query1[sequence.Runner]
	solids   *ecs.Query2[geom.Transform, physics.Body]
	path     []geom.Vec

	// at is where its hero stands, and in is the input that it is making.
	at geom.Vec
	in engine.Input
}

// addBot has every seat at a machine played by a bot.
func addBot(g *game) {
	w := g.World
	b := &bot{
		game: g, grid: nav.ForTerrain(g.level.Terrain()),
		foes:     ecs.NewQuery1[geom.Transform](w, ecs.With[Monster]()),
		harms:    ecs.NewQuery2[geom.Transform, physics.Body](w, ecs.With[Harm]()),
		visitors: ecs.NewQuery2[geom.Transform, sequence.Visitor](w),
		triggers: ecs.NewQuery3[geom.Transform, sequence.Trigger, sequence.Runner](w),
		runners:  ecs.NewQuery1[sequence.Runner](w),
		solids:   ecs.NewQuery2[geom.Transform, physics.Body](w, ecs.Without[Harm](), ecs.Without[Hero](), ecs.Without[Clang]()),
	}
	g.AddController("bot", func(seat int, _ engine.Input) engine.Input {
		b.in = engine.Input{}
		b.play(g.PlayerAt(seat))
		return b.in
	})
}

func (b *bot) play(player int) {
	if line, ok := b.scripts.Showing(player); ok {
		b.answer(&line)
		return
	}
	for _, row := range b.heroes.All() {
		at, hero, health, _ := row.Get()
		if hero.Player != player {
			continue
		}
		b.at = at.Position
		if health.Points <= 3 && b.Ticks()%30 == 0 {
			b.tap(b.drink)
		}
		sight := float32(100)
		if b.flags.Get("monsters") > 50 {
			sight = 60
		}
		if !b.dodge() && !b.fightNearest(sight) {
			b.explore(player, health)
		}
	}
}

// answer takes what is offered, and otherwise the last choice, which ends the conversation.
func (b *bot) answer(line *sequence.Line) {
	const readingTicks = 40
	if b.Ticks()%readingTicks != 0 {
		return
	}
	choice := slices.IndexFunc(line.Choices, func(c sequence.Choice) bool {
		return slices.Contains([]string{"ask.help", "ask.yes", "shrine.buy"}, c.Text.Key)
	})
	if choice < 0 {
		choice = len(line.Choices) - 1
	}
	b.in.Command = line.Answer(choice)
}

// tap presses an action in every other tick.
func (b *bot) tap(action engine.Action) { b.in.Set(action, float32(1-b.Ticks()%2)) }

func (b *bot) lean(direction geom.Vec) {
	b.in.Set(b.steer.Left, max(-direction.X, 0))
	b.in.Set(b.steer.Right, max(direction.X, 0))
	b.in.Set(b.steer.Up, max(-direction.Y, 0))
	b.in.Set(b.steer.Down, max(direction.Y, 0))
}

// walkTo follows a path round the walls, and sidesteps the furniture on it.
func (b *bot) walkTo(goal geom.Vec) {
	b.path, _ = b.grid.AppendPath(b.path[:0], b.at, goal, 5)
	next := goal
	if i := slices.IndexFunc(b.path, func(p geom.Vec) bool { return p.Sub(b.at).Len() > 3 }); i >= 0 {
		next = b.path[i]
	}
	heading := next.Sub(b.at).Unit()
	for e, row := range b.solids.All() {
		at, body := row.Get()
		gap := at.Position.Sub(b.at)
		if gap.Len() > 17 || gap.Unit().Dot(heading) < 0.3 || body.Layer > 1 || at.Position.Sub(goal).Len() < 4 {
			continue
		}
		if health := ecs.Get[Health](b.World, e); health != nil && health.Points == 1 {
			b.in.Set(b.attack, 1) // a pot
			continue
		}
		side := gap.Unit().Perp()
		if side.Dot(heading) < 0 {
			side = side.Scale(-1)
		}
		heading = side.Lerp(heading, 0.3).Unit()
	}
	b.lean(heading)
}

// dodge rolls through whatever is about to hit, and reports whether there is such a thing.
func (b *bot) dodge() bool {
	for _, row := range b.harms.All() {
		at, body := row.Get()
		if body.Velocity.Len() > 1.2 && body.Velocity.Dot(b.at.Sub(at.Position)) > 0 && at.Position.Add(body.Velocity.Scale(5)).Sub(b.at).Len() < 16 {
			b.lean(body.Velocity.Unit().Perp().Lerp(body.Velocity.Unit(), -0.4).Unit())
			b.tap(b.roll)
			return true
		}
	}
	return false
}

// fightNearest goes for the nearest monster that is in sight within a distance or, for a distance of 0, anywhere that it can reach.
func (b *bot) fightNearest(within float32) bool {
	var foe ecs.Entity
	var gap geom.Vec
	for e, row := range b.foes.All() {
		to := row.Get().Position
		distance := to.Sub(b.at).Len()
		if !foe.IsZero() && distance >= gap.Len() || within > 0 && (distance > within || !b.lights.CanSee(b.at, to)) || !b.canReach(to) {
			continue
		}
		foe = e
		gap = to.Sub(b.at)
	}
	if foe.IsZero() {
		return false
	}
	reach := float32(26)
	if ecs.Get[Monster](b.World, foe).Boss {
		reach = 36
	}
	switch {
	case gap.Len() > reach:
		b.walkTo(b.at.Add(gap))
		if gap.Len() > 50 && gap.Len() < 100 && within > 0 && b.Ticks()%20 == 0 {
			b.tap(b.throw)
		}
	case gap.Len() < reach-8 && b.Ticks() < b.ownSwingEnd()-2:
		b.lean(gap.Unit().Scale(-1))
	default:
		b.lean(gap.Unit().Scale(0.1))
		b.in.Set(b.attack, 1)
	}
	return true
}

func (b *bot) ownSwingEnd() uint64 {
	for _, row := range b.heroes.All() {
		if at, hero, _, _ := row.Get(); at.Position == b.at {
			return hero.SwingEnd
		}
	}
	return 0
}

func (b *bot) canReach(to geom.Vec) bool { return b.grid.Reachable(b.at, to, 5) }

// nearestTrigger returns the nearest that it can reach, is not spent, and starts at one of some labels.
func (b *bot) nearestTrigger(labels ...string) (nearest geom.Vec, found bool) {
	for _, row := range b.triggers.All() {
		at, trigger, _ := row.Get()
		spent := trigger.Once && !trigger.Visitor.IsZero() || trigger.By != "" && trigger.Occupied
		nearer := !found || at.Position.Sub(b.at).Len() < nearest.Sub(b.at).Len()
		if nearer && !spent && slices.Contains(labels, trigger.Enter) && b.canReach(at.Position) {
			nearest = at.Position
			found = true
		}
	}
	return nearest, found
}

// visit walks to a trigger, uses it if need be, and reports whether there is one.
func (b *bot) visit(player int, labels ...string) bool {
	at, found := b.nearestTrigger(labels...)
	if !found {
		return false
	}
	b.walkTo(at)
	if usable := b.scripts.Usable(player); !usable.IsZero() && b.positionOf(usable) == at {
		b.tap(b.attack)
	}
	return true
}

// explore does the first thing that is left to do in the room.
func (b *bot) explore(player int, health *Health) {
	if loot, found := b.nearestTrigger("coin", "heart"); found && loot.Sub(b.at).Len() < 60 && b.grid.IsClear(b.at, loot, 2) {
		b.walkTo(loot)
		return
	}
	wantsShrine := health.Points < b.fullHealth() || b.flags.Get("coin") >= 15
	_ = b.flags.Has("flame") && b.visit(player, "beacon") ||
		!b.flags.Has("gift") && b.visit(player, "elder") ||
		b.isShut("plates") && b.pushCrate(player) ||
		b.visit(player, "coins", "grenades", "key", "blade", "charm", "egg", "flame") ||
		b.flags.Has("bombs") && b.bombWall() ||
		b.flags.Has("duel") && b.fightNearest(0) ||
		b.holdTheEgg() ||
		b.isShut("cleared") && b.clearGate() ||
		wantsShrine && b.visit(player, "shrine") ||
		b.visit(player, "hall", "cellar", "gallery", "nest", "throne")
}

func (b *bot) isShut(gate string) bool {
	for _, row := range b.runners.All() {
		if r := row.Get(); r.From == gate && r.Running() {
			return true
		}
	}
	return false
}

// holdTheEgg waits for the horde in the middle of the nest, and reports whether there is one.
func (b *bot) holdTheEgg() bool {
	if wave := b.flags.Get("wave"); wave == 0 || wave == 3 {
		return false
	}
	if _, egg, _ := b.level.Find("egg"); egg.Sub(b.at).Len() > 20 {
		b.walkTo(egg)
	}
	return true
}

// clearGate walks to the monster that is nearest the stairs, if one keeps their gate shut.
func (b *bot) clearGate() bool {
	_, stairs, _ := b.level.Find("stairs")
	nearest := geom.V(1e6, 1e6)
	for _, row := range b.foes.All() {
		if at := row.Get().Position; at.Sub(stairs).Len() < nearest.Sub(stairs).Len() {
			nearest = at
		}
	}
	b.walkTo(nearest)
	return true
}

// pushCrate moves a crate towards the first empty plate, along one axis at a time. Only the first player does so.
func (b *bot) pushCrate(player int) bool {
	var empty, full []geom.Vec
	for _, row := range b.triggers.All() {
		switch at, trigger, _ := row.Get(); {
		case trigger.By != "crate":
		case trigger.Occupied:
			full = append(full, at.Position)
		default:
			empty = append(empty, at.Position)
		}
	}
	for first := range b.Players().All() {
		if first != player || len(empty) == 0 {
			return true
		}
		break
	}
	var crate, way geom.Vec
	for _, row := range b.visitors.All() {
		at, visitor := row.Get()
		placed := slices.ContainsFunc(full, func(plate geom.Vec) bool { return plate.Sub(at.Position).Len() < 12 })
		if gap := empty[0].Sub(at.Position); visitor.Kind == "crate" && !placed && (way == geom.Vec{} || gap.Len() < way.Len()) {
			crate = at.Position
			way = gap
		}
	}
	push := geom.V(0, way.Y).Unit()
	if geom.Abs(way.X) > 5 {
		push = geom.V(way.X, 0).Unit()
	}
	offset := crate.Sub(b.at)
	switch {
	case offset.Dot(push) > 0 && offset.Len() < 24 && geom.Abs(offset.Cross(push)) < 5:
		b.lean(push.Scale(0.8))
	case b.grid.IsClear(crate, crate.Sub(push.Scale(14)), 4):
		b.walkTo(crate.Sub(push.Scale(19)))
	default: // It is against a wall, and a blow makes it bounce off.
		b.walkTo(crate)
		b.in.Set(b.attack, 1)
	}
	return true
}

// bombWall throws a grenade at a cracked wall that it can get near, and reports whether there is one.
func (b *bot) bombWall() bool {
	cells := b.level.Map().Layer("Walls").Bounds
	for y := range cells.Max.Y {
		for x := range cells.Max.X {
			if tile, ok := b.level.Map().Tile(b.level.At("Walls", x, y)); !ok || tile.Class != "cracked" {
				continue
			}
			wall := b.level.Center("Walls", image.Pt(x, y))
			for _, side := range []geom.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
				stand := wall.Add(side.Scale(throwDistance))
				if !b.canReach(wall.Add(side.Scale(16))) || !b.canReach(stand) {
					continue
				}
				b.walkTo(stand)
				if stand.Sub(b.at).Len() < 5 {
					b.lean(side.Scale(-0.1))
					b.tap(b.throw)
				}
				return true
			}
		}
	}
	return false
}

// throwDistance is how far from a wall the bot stands to throw.
const throwDistance = 48
