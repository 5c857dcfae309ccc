package anim

import (
	"cmp"
	"log/slog"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/sheet"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/sprite"
)

// Player is the component that animates an entity's sprite. Every field but Sheet can be left out.
type Player struct {
	Sheet assets.ID[assets.Sheet]
	// Speed scales time. 0 means 1.
	Speed float32
	// Tag names the animation. Empty is all the frames of the sheet.
	Tag string
	// Ticks is how long it has played. Set it to start part of the way through.
	Ticks float64
	// Frame is the index in the sheet of the frame that shows.
	Frame  int32
	Paused bool
	// Once ends a tag that would loop for ever after one cycle.
	Once bool
	// Despawn removes the entity when the animation ends. It implies Once.
	Despawn bool
	// Done says that the last frame has had its time. That frame stays.
	Done bool
}

// Play changes to a tag, from its start. If that is the current tag it does
// nothing, so it can be called on every tick.
func (p *Player) Play(tag string) {
	if p.Tag != tag {
		p.Tag = tag
		p.Restart()
	}
}

// Restart goes back to the start of the current tag.
func (p *Player) Restart() { p.Ticks, p.Done = 0, false }

// System advances a world's players.
type System struct {
	// Log is told once of each tag that a sheet lacks. The default is [slog.Default].
	Log *slog.Logger

	world   *ecs.World
	manager *assets.Manager
	query   *ecs.Query2[Player, sprite.Sprite]
	warned  map[clipName]bool
}

type clipName struct {
	sheet assets.ID[assets.Sheet]
	tag   string
}

// clip is what a clipName leads to. Its tag is nil if that is nothing.
type clip struct {
	clipName
	tag     *sheet.Tag
	sprites []assets.ID[assets.Sprite]
}

// Install adds a system called "anim" to e's Tick phase.
func Install(e *engine.Engine) *System {
	s := NewSystem(e.World, e.Runtime.Assets())
	e.Add(engine.Tick, "anim", s.Tick)
	return s
}

// NewSystem returns a system for a game that calls Tick itself. From now on, an
// entity that gains a Player, and whose Sprite has no picture yet, gets its first frame at once.
func NewSystem(w *ecs.World, manager *assets.Manager) *System {
	s := &System{world: w, manager: manager, query: ecs.NewQuery2[Player, sprite.Sprite](w), warned: map[clipName]bool{}}
	looks := ecs.NewMap1[sprite.Sprite](w)
	ecs.OnAdd(w, func(e ecs.Entity, p *Player) {
		if look := looks.Get(e); look != nil && look.Sprite == 0 {
			if c := s.find(p); c.tag != nil {
				frame, _ := p.frameOf(c.tag)
				look.Sprite = c.sprites[frame]
			}
		}
	})
	return s
}

// Tick shows each player's current frame, and then moves its time on by a tick.
// A player whose sheet or tag is missing keeps its picture, and is Done.
func (s *System) Tick() {
	var c clip
	for e, row := range s.query.All() {
		p, look := row.Get()
		if c.clipName != (clipName{p.Sheet, p.Tag}) {
			c = s.find(p)
		}
		if p.Done = true; c.tag != nil {
			var frame int
			frame, p.Done = p.frameOf(c.tag)
			p.Frame, look.Sprite = int32(frame), c.sprites[frame]
		}
		if p.Done && p.Despawn {
			s.world.Despawn(e)
		} else if !p.Done && !p.Paused {
			p.Ticks += float64(max(cmp.Or(p.Speed, 1), 0))
		}
	}
}

func (p *Player) frameOf(tag *sheet.Tag) (frame int, done bool) {
	const longest = 1 << 38 // ticks: over a century, and within a Duration
	var elapsed time.Duration
	if p.Ticks > 0 {
		elapsed = time.Duration(min(p.Ticks, longest) * float64(time.Second) / engine.TickRate)
	}
	if (p.Once || p.Despawn) && tag.Length == 0 && elapsed >= tag.Cycle() {
		return tag.Frames[len(tag.Frames)-1], true
	}
	return tag.At(elapsed)
}

func (s *System) find(p *Player) clip {
	c := clip{clipName: clipName{p.Sheet, p.Tag}}
	if loaded, ok := assets.Get(s.manager, p.Sheet); ok {
		c.tag, c.sprites = loaded.Tag(p.Tag), loaded.Sprites
	}
	if c.tag == nil && p.Sheet != 0 && !s.warned[c.clipName] {
		s.warned[c.clipName] = true
		cmp.Or(s.Log, slog.Default()).Warn("anim: no such animation",
			"sheet", cmp.Or(assets.NameOf(s.manager, p.Sheet), "(not loaded)"), "tag", p.Tag)
	}
	return c
}
