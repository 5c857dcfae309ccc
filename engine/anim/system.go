package anim

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/sheet"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/sprite"
)

const installCall = "anim.Install"

// System advances a world's players, and runs its animators.
type System struct {
	// Log, if set, is told once of each tag that a sheet lacks, and of like mistakes, in place of [assets.Manager.Warn].
	Log *slog.Logger

	world     *ecs.World
	manager   *assets.Manager
	query     *ecs.Query2[Player, sprite.Sprite]
	animators *ecs.Query3[Animator, Player, Events]
	reporters *ecs.Query3[Events, Player, Animator]
	// unready finds the animators that have no player yet.
	unready *ecs.Query1[Animator]
	players *ecs.Map1[Player]
	events  *ecs.Map1[Events]

	// These say what has been warned of.
	warned         map[clipName]bool
	faults         map[machineFault]bool
	warnedOfEvents bool

	// values and entered are scratch for running one machine.
	values  []float32
	entered []*state
}

type clipName struct {
	sheet assets.ID[assets.Sheet]
	name  string
}

// clip is a tag with its sheet. The tag is nil if the sheet is not loaded or lacks it.
type clip struct {
	clipName
	loaded *assets.Sheet
	tag    *sheet.Tag
}

// duration returns how long the tag plays for, or one cycle of it if it has no end.
func (c *clip) duration() time.Duration {
	if c.tag.Length == 0 {
		return c.tag.Cycle()
	}
	total := time.Duration(c.tag.Length/len(c.tag.Frames)) * c.tag.Cycle()
	for _, frame := range c.tag.Frames[:c.tag.Length%len(c.tag.Frames)] {
		total += c.loaded.Frames[frame].Duration
	}
	return total
}

// ticks is duration in ticks.
func (c *clip) ticks() float64 {
	return float64(c.duration()) * engine.TickRate / float64(time.Second)
}

// Install adds a system called "anim" to e's Tick phase.
func Install(e *engine.Engine) *System {
	s := NewSystem(e.World, e.Runtime.Assets())
	e.Add(engine.Tick, "anim", s.Tick)
	return s
}

// NewSystem returns a system for a game that calls Tick itself. From now on, an entity that gains
// a Player or an Animator, and whose Sprite has no picture yet, gets its first frame at once.
func NewSystem(w *ecs.World, manager *assets.Manager) *System {
	s := &System{
		world: w, manager: manager, players: ecs.NewMap1[Player](w), events: ecs.NewMap1[Events](w),
		query:     ecs.NewQuery2[Player, sprite.Sprite](w),
		animators: ecs.NewQuery3[Animator, Player, Events](w, ecs.Optional[Events]()),
		reporters: ecs.NewQuery3[Events, Player, Animator](w, ecs.Optional[Animator]()),
		unready:   ecs.NewQuery1[Animator](w, ecs.Without[Player]()),
		warned:    map[clipName]bool{}, faults: map[machineFault]bool{},
	}
	engine.Provide(w, installCall)
	Register(manager)
	looks := ecs.NewMap1[sprite.Sprite](w)
	ecs.OnAdd(w, func(e ecs.Entity, p *Player) { s.showFirstFrame(looks.Get(e), p) })
	ecs.OnAdd(w, func(e ecs.Entity, a *Animator) {
		machine, ok := assets.Get(manager, a.Machine)
		if !ok {
			return
		}
		// This works on copies, so that the first tick finds the components as they were given.
		animator := *a
		player := *cmp.Or(s.players.Get(e), &Player{})
		animator.play(&player, machine, s.currentState(a, machine))
		s.showFirstFrame(looks.Get(e), &player)
	})
	return s
}

func (s *System) showFirstFrame(look *sprite.Sprite, p *Player) {
	if look == nil || look.Sprite != 0 {
		return
	}
	if c := s.find(p); c.tag != nil {
		frame, _ := p.frameOf(&c)
		look.Sprite = c.loaded.Sprites[frame]
	}
}

// Tick lets each animator choose, shows each player's current frame, and then moves its time
// on by a tick. A player whose sheet or tag is missing keeps its picture, and is Done.
func (s *System) Tick() {
	for e := range s.unready.All() {
		s.players.Add(e, Player{})
	}
	var c clip
	for _, row := range s.animators.All() {
		animator, p, events := row.Get()
		s.steer(animator, p, events, &c)
	}
	for _, row := range s.reporters.All() {
		events, p, animator := row.Get()
		if !c.isOf(p) {
			c = s.find(p)
		}
		events.record(p, &c, animator)
	}
	s.playAll()
	for _, row := range s.reporters.All() {
		events, p, _ := row.Get()
		events.nextTicks = p.Ticks
	}
}

func (s *System) playAll() {
	var c clip
	for e, row := range s.query.All() {
		p, look := row.Get()
		if !c.isOf(p) {
			c = s.find(p)
		}
		if c.tag == nil {
			p.Done = true
		} else {
			var frame int
			frame, p.Done = p.frameOf(&c)
			p.Frame = int32(frame)
			look.Sprite = c.loaded.Sprites[frame]
		}
		// An entity whose last tick has events stays until they have been seen.
		if p.Done && p.Despawn && !s.hasEvents(s.events.Get(e)) {
			s.world.Despawn(e)
		} else if !p.Done && !p.Paused {
			p.advance(&c)
		}
	}
}

// isOf reports whether c is the player's clip. Neighbours often have the same one, which saves finding it.
func (c *clip) isOf(p *Player) bool { return c.sheet == p.Sheet && c.name == p.Tag }

func (s *System) find(p *Player) clip {
	c := clip{clipName: clipName{p.Sheet, p.Tag}}
	if loaded, ok := assets.Get(s.manager, p.Sheet); ok {
		c.loaded = loaded
		c.tag = loaded.Tag(p.Tag)
	}
	if c.tag == nil && p.Sheet != 0 && !s.warned[c.clipName] {
		s.warned[c.clipName] = true
		s.warn(p)
	}
	return c
}

func (s *System) warn(p *Player) {
	err := cmp.Or(p.CheckResources(s.manager), fmt.Errorf("the sheet of the animation %q is not loaded", p.Tag))
	s.report(err, slog.String("sheet", assets.NameOf(s.manager, p.Sheet)), slog.String("tag", p.Tag))
}

// report tells of a mistake. It is called once for each.
func (s *System) report(err error, details ...slog.Attr) {
	if s.Log != nil {
		s.Log.LogAttrs(context.Background(), slog.LevelWarn, err.Error(), details...)
		return
	}
	// The prefab that has the mistake may have said so already, with its place in the file.
	if !slices.ContainsFunc(s.manager.Warnings(), func(told error) bool { return strings.Contains(told.Error(), err.Error()) }) {
		s.manager.Warn(err)
	}
}
