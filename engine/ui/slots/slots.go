// Package slots is a ready-made page of saved games.
//
//	page := slots.New(e, registry, saves, 3)
//	if page.Show(u) { // in a menu
//		resume()
//	}
//
// A slot is an ordinary saved game, slot1.save.json and so on, with no file beside it that could fall out of step.
package slots

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/ui"
)

// buttonRows is the width of a slot's buttons, in row heights.
const buttonRows = 4

// Page saves an engine's world in slots, and loads it. Its fields may be changed at any time.
//
// Its words go through [ui.UI.Translate], under "ui.save", "ui.load", "ui.replace", "ui.empty" and "ui.damaged".
type Page struct {
	// Describe, if set, gives the words for a saved game, such as the name of its level. The time played follows them.
	// It is given a world of its own with that game in it, when the page appears and after each save.
	Describe func(saved *ecs.World) string
	// LoadOnly leaves saving out, as on a title screen.
	LoadOnly bool

	engine   *engine.Engine
	registry *scene.Registry
	files    vfs.WriteFS
	slots    []slot
	// nextFrame is the frame in which the page would still be showing.
	nextFrame uint64
	// replacing is the slot whose Save has been pressed once, or nil.
	replacing *slot
	failure   error
}

type slot struct {
	file string
	// summary describes the saved game, unless there is a reason why it could not be read.
	summary string
	reason  error
}

// New returns a page of count slots in files, which is usually a [vfs.UserDir].
func New(e *engine.Engine, registry *scene.Registry, files vfs.WriteFS, count int) *Page {
	p := &Page{engine: e, registry: registry, files: files, slots: make([]slot, count)}
	for i := range p.slots {
		p.slots[i].file = fmt.Sprintf("slot%d.save.json", i+1)
	}
	return p
}

// Show makes a row for each slot, and reports whether a game has been loaded. Saving over another
// game takes a second press. While the world is shared online it can be saved, but not replaced.
func (p *Page) Show(u *ui.UI) (loaded bool) {
	frame := p.engine.Runtime.FrameCount()
	if p.nextFrame == 0 || frame > p.nextFrame {
		p.refresh()
	}
	p.nextFrame = frame + 1
	wasDisabled := u.Disabled
	for i := range p.slots {
		s := &p.slots[i]
		u.Row(0, buttonRows, buttonRows)
		u.Label(u.Join(u.Int(i+1), "  ", s.words(u)))
		u.Disabled = wasDisabled || p.LoadOnly
		p.showSave(u, s)
		u.Disabled = wasDisabled || s.isEmpty() || p.engine.Shared()
		if u.Button(u.Word("ui.load", "Load")) {
			loaded = p.load(s)
		}
		u.Disabled = wasDisabled
	}
	if p.failure != nil {
		u.Paragraph(p.failure.Error())
	}
	return loaded
}

func (p *Page) showSave(u *ui.UI, s *slot) {
	label := u.Word("ui.save", "Save")
	if p.replacing == s {
		label = u.Word("ui.replace", "Replace?")
	}
	switch pressed := u.Button(label); {
	case pressed && (s.isEmpty() || p.replacing == s):
		err := p.registry.SaveGame(p.engine.World, p.files, s.file)
		p.refresh()
		p.failure = err
	case pressed:
		p.replacing = s
	case p.replacing == s && !u.Last().Focused && !u.Last().Hovered:
		p.replacing = nil
	}
}

func (p *Page) load(s *slot) bool {
	_, p.failure = p.registry.LoadGame(p.engine.World, p.files, s.file)
	if p.failure != nil {
		return false
	}
	p.engine.WorldReplaced()
	return true
}

// refresh reads every slot again, as another copy of the game may have saved one.
func (p *Page) refresh() {
	p.replacing = nil
	p.failure = nil
	for i := range p.slots {
		s := &p.slots[i]
		saved := ecs.NewWorld()
		_, s.reason = p.registry.LoadGame(saved, p.files, s.file)
		if s.reason == nil {
			s.summary = p.summarize(saved)
		}
	}
}

func (p *Page) summarize(saved *ecs.World) string {
	var seconds uint64
	if clock := ecs.Resource[engine.Clock](saved); clock != nil {
		seconds = clock.Ticks / engine.TickRate
	}
	played := fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	if p.Describe == nil {
		return played
	}
	return p.Describe(saved) + "  " + played
}

func (s *slot) isEmpty() bool { return errors.Is(s.reason, fs.ErrNotExist) }

func (s *slot) words(u *ui.UI) string {
	switch {
	case s.isEmpty():
		return u.Word("ui.empty", "Empty")
	case s.reason != nil:
		return u.Word("ui.damaged", "Cannot be read")
	}
	return s.summary
}
