package anim

import (
	"cmp"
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

// System advances a world's players.
type System struct {
	// Log, if set, is told once of each tag that a sheet lacks, in place of [assets.Manager.Warn].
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
	engine.Provide(w, installCall)
	looks := ecs.NewMap1[sprite.Sprite](w)
	ecs.OnAdd(w, func(e ecs.Entity, p *Player) {
		if look := looks.Get(e); look != nil && look.Sprite == 0 {
			if c := s.find(p); c.tag != nil {
				frame, _ := p.frameOf(&c)
				look.Sprite = c.loaded.Sprites[frame]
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
		if c.tag == nil {
			p.Done = true
		} else {
			var frame int
			frame, p.Done = p.frameOf(&c)
			p.Frame = int32(frame)
			look.Sprite = c.loaded.Sprites[frame]
		}
		if p.Done && p.Despawn {
			s.world.Despawn(e)
		} else if !p.Done && !p.Paused {
			p.advance(&c)
		}
	}
}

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
	if s.Log != nil {
		s.Log.Warn(err.Error(), "sheet", assets.NameOf(s.manager, p.Sheet), "tag", p.Tag)
		return
	}
	// The prefab that names the tag may have said so already, with its place in the file.
	if !slices.ContainsFunc(s.manager.Warnings(), func(told error) bool { return strings.Contains(told.Error(), err.Error()) }) {
		s.manager.Warn(err)
	}
}
