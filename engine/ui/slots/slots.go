// Package slots is a ready-made page of saved games.
//
//	page := slots.New(e, registry, saves, 3)
//	if page.Show(u) { // in a menu
//		resume()
//	}
//
// A slot is an ordinary saved game, slot1.save.json and so on, with no file beside it that could fall out of step.
// After [Page.Autosave], a player who forgets to save loses nothing.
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

// Page saves an engine's world in slots, and loads it. Its fields may be changed at any time.
//
// Its words go through [ui.UI.Translate], under "ui." and one of save, load, replace, empty, damaged, continue, auto and earlier.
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
	// auto is nil until Autosave is called.
	auto *autosave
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
	p.refreshOnAppearing()
	wasDisabled := u.Disabled
	width := buttonWidth(u)
	for i := range p.slots {
		s := &p.slots[i]
		u.Row(0, width, width)
		u.Label(u.Join(u.Int(i+1), "  ", s.words(u)))
		u.Disabled = wasDisabled || p.LoadOnly
		p.showSave(u, s)
		u.Disabled = wasDisabled
		if p.showLoad(u, s, u.Word("ui.load", "Load")) {
			loaded = true
		}
	}
	if p.auto != nil && p.showAutosaves(u, width) {
		loaded = true
	}
	if p.failure != nil {
		u.Paragraph(p.failure.Error())
	}
	return loaded
}

// buttonWidth returns what the longest word on a slot's buttons needs, in row heights.
func buttonWidth(u *ui.UI) float32 {
	word := max(u.Width(u.Word("ui.save", "Save")), u.Width(u.Word("ui.replace", "Replace?")), u.Width(u.Word("ui.load", "Load")))
	return (word + 2*u.Theme.Padding) / u.Theme.RowHeight
}

// showLoad makes a button that loads a slot, and reports whether it has.
func (p *Page) showLoad(u *ui.UI, s *slot, label string) bool {
	wasDisabled := u.Disabled
	u.Disabled = wasDisabled || s.isEmpty() || p.engine.Shared()
	pressed := u.Button(label)
	u.Disabled = wasDisabled
	return pressed && p.load(s)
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
	if p.auto != nil && s == &p.auto.latest {
		p.auto.noteSaved(p.engine)
	}
	return true
}

// refreshOnAppearing reads the slots in the first of a run of frames that show them.
func (p *Page) refreshOnAppearing() {
	frame := p.engine.Runtime.FrameCount()
	if p.nextFrame == 0 || frame > p.nextFrame {
		p.refresh()
	}
	p.nextFrame = frame + 1
}

// refresh reads every slot again, as another copy of the game may have saved one.
func (p *Page) refresh() {
	p.replacing = nil
	p.failure = nil
	for i := range p.slots {
		p.read(&p.slots[i])
	}
	if p.auto != nil {
		p.read(&p.auto.latest)
		p.read(&p.auto.earlier)
	}
}

func (p *Page) read(s *slot) {
	saved := ecs.NewWorld()
	_, s.reason = p.registry.LoadGame(saved, p.files, s.file)
	if s.reason == nil {
		s.summary = p.summarize(saved)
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
