package anim

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/sheet"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/internal/spelling"
)

// Player is the component that animates an entity's sprite. Every field but Sheet can be left out.
type Player struct {
	Sheet assets.ID[assets.Sheet]
	// Speed scales time. 0 means 1. Below 0 it plays backwards: from where it is, or from the end if it has not begun.
	Speed float32
	// Tag names the animation. Empty is all the frames of the sheet.
	Tag string
	// Ticks is how far it is into the animation. Set it to start part of the way through.
	Ticks float64
	// Frame is the index in the sheet of the frame that shows.
	Frame  int32
	Paused bool
	// Once ends a tag that would loop for ever after one cycle.
	Once bool
	// Despawn removes the entity when the animation ends. It implies Once.
	Despawn bool
	// Done says that the last frame to play has had its time. That frame stays.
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

// Restart plays the current tag again from its beginning.
func (p *Player) Restart() {
	p.Ticks = 0
	p.Done = false
}

// Needs names the part that plays animations, for the engine's warning.
func (Player) Needs() string { return installCall }

// CheckResources returns an error, with the nearest name, if the player's sheet is loaded
// and lacks its tag. Scenes and prefabs call it as they are read.
func (p *Player) CheckResources(m *assets.Manager) error {
	loaded, ok := assets.Get(m, p.Sheet)
	if !ok || loaded.Tag(p.Tag) != nil {
		return nil
	}
	return missingTag(cmp.Or(assets.NameOf(m, p.Sheet), "the sheet"), loaded, p.Tag)
}

func missingTag(sheetName string, loaded *assets.Sheet, tag string) error {
	var names []string
	for _, other := range loaded.Tags {
		names = append(names, other.Name)
	}
	return fmt.Errorf("%s has no animation %q%s", sheetName, tag, spelling.Hint(tag, names))
}

// beforeStart is the Ticks of a player that has run backwards to the start. At 0 it would not have begun.
const beforeStart = -math.SmallestNonzeroFloat64

func (p *Player) loops(tag *sheet.Tag) bool { return tag.Length == 0 && !p.Once && !p.Despawn }

// frameOf returns the index in the sheet of the frame that shows, and whether the animation is over.
func (p *Player) frameOf(c *clip) (frame int, done bool) {
	if p.Speed < 0 {
		ticks := p.ticksLeft(c)
		// Each frame shows up to its end, as going forwards it does from its start.
		frame, _ = c.tag.At(max(durationOf(ticks)-1, 0))
		return frame, ticks < 0
	}
	elapsed := durationOf(p.Ticks)
	if c.tag.Length == 0 && !p.loops(c.tag) && elapsed >= c.tag.Cycle() {
		return c.tag.Frames[len(c.tag.Frames)-1], true
	}
	return c.tag.At(elapsed)
}

// advance moves the player's time on by a tick.
func (p *Player) advance(c *clip) {
	if p.Speed >= 0 {
		p.Ticks += float64(cmp.Or(p.Speed, 1))
		return
	}
	p.Ticks = p.ticksLeft(c) + float64(p.Speed)
	if p.Ticks <= 0 && !p.loops(c.tag) {
		p.Ticks = beforeStart
	}
}

// ticksLeft returns how far from the start a player is that runs backwards, or less than 0 if it has finished.
func (p *Player) ticksLeft(c *clip) float64 {
	length := c.ticks()
	switch {
	case p.Ticks == 0:
		return length
	case !p.loops(c.tag):
		return min(p.Ticks, length)
	case p.Ticks < 0:
		return length + math.Mod(p.Ticks, length)
	}
	return p.Ticks
}

func durationOf(ticks float64) time.Duration {
	const longest = 1 << 38 // over a century, and within a Duration
	if ticks > 0 {
		return time.Duration(min(ticks, longest) * float64(time.Second) / engine.TickRate)
	}
	return 0
}
