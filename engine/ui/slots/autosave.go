package slots

import (
	"errors"
	"io"
	"io/fs"
	"log/slog"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/internal/bounded"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/runtime/input"
)

// shortestGame is the fewest ticks that are autosaved, so that a new game begun by mistake displaces nothing.
const shortestGame = 20 * engine.TickRate

// autosave is the two slots that fill by themselves.
type autosave struct {
	// latest is the game that was played last, and earlier is the one before it.
	latest, earlier slot
	// game is the engine's Replacements when latest was last saved or loaded, or -1, and ticks is its Ticks.
	game  int
	ticks uint64

	wasPaused  bool
	checkpoint uint64
	// failure is why the last autosave was not made.
	failure error
}

func (a *autosave) noteSaved(e *engine.Engine) {
	a.game = e.Replacements()
	a.ticks = e.Ticks()
}

// Autosave adds a system called "autosave" to the engine's Frame phase. It saves the game in auto.save.json when a
// pause begins, and when the window loses the focus or is closed. A game of under 20 seconds is not saved.
//
// Before the first autosave of another game, be it new, loaded or joined, that file is copied to earlier.save.json.
// [Page.Show] gains a row for each of the two, and shows why an autosave failed. The failure is logged too.
func (p *Page) Autosave() {
	p.auto = &autosave{latest: slot{file: "auto.save.json"}, earlier: slot{file: "earlier.save.json"}, game: -1}
	p.engine.Add(engine.Frame, "autosave", p.saveIfLeaving)
}

// Checkpoint autosaves if place is not what it was given last. Call it in each frame, outside the ticks,
// with a number for the level or room. It covers a crash, and a web page that is closed without warning.
func (p *Page) Checkpoint(place uint64) {
	p.requireAutosave("Checkpoint")
	if place != p.auto.checkpoint {
		p.auto.checkpoint = place
		p.autosave()
	}
}

// Continue makes a button that loads the latest autosave, if there is one that can be read, and reports whether it has been loaded.
func (p *Page) Continue(u *ui.UI) (loaded bool) {
	p.requireAutosave("Continue")
	p.refreshOnAppearing()
	latest := &p.auto.latest
	return latest.reason == nil && p.showLoad(u, latest, u.Word("ui.continue", "Continue"))
}

func (p *Page) requireAutosave(call string) {
	if p.auto == nil {
		panic("slots: " + call + " needs autosaves; call Autosave first")
	}
}

func (p *Page) saveIfLeaving() {
	leaving := p.engine.Paused && !p.auto.wasPaused
	p.auto.wasPaused = p.engine.Paused
	for _, event := range p.engine.Runtime.Events() {
		if event.Kind == input.FocusLost || event.Kind == input.CloseRequested {
			leaving = true
		}
	}
	if leaving {
		p.autosave()
	}
}

func (p *Page) autosave() {
	a, e := p.auto, p.engine
	sameGame := a.game == e.Replacements()
	if e.Ticks() < shortestGame || sameGame && e.Ticks() == a.ticks {
		return
	}
	a.failure = p.writeAutosave(sameGame)
	if a.failure != nil {
		slog.Warn("the game was not autosaved", "error", a.failure)
		return
	}
	a.noteSaved(e)
	p.nextFrame = 0 // The summaries are out of date.
}

func (p *Page) writeAutosave(sameGame bool) error {
	if !sameGame {
		if err := p.copyToEarlier(); err != nil {
			return err
		}
	}
	return p.registry.SaveGame(p.engine.World, p.files, p.auto.latest.file)
}

func (p *Page) copyToEarlier() error {
	data, err := bounded.ReadFile(p.files, p.auto.latest.file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return p.files.WriteFile(p.auto.earlier.file, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// showAutosaves makes a row for each autosave that exists, and reports whether one has been loaded.
func (p *Page) showAutosaves(u *ui.UI, buttonWidth float32) (loaded bool) {
	showRow := func(name string, s *slot) {
		if s.isEmpty() {
			return
		}
		u.Row(0, buttonWidth)
		u.Label(u.Join(name, "  ", s.words(u)))
		if p.showLoad(u, s, u.Word("ui.load", "Load")) {
			loaded = true
		}
	}
	showRow(u.Word("ui.auto", "Auto"), &p.auto.latest)
	showRow(u.Word("ui.earlier", "Earlier"), &p.auto.earlier)
	if p.auto.failure != nil {
		u.Paragraph(p.auto.failure.Error())
	}
	return loaded
}
