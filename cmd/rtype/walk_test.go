package main

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/cmd/rtype/internal/profile"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine/netplay/room"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/input"
)

// caption is a text that was drawn, and the area that it took.
type caption struct {
	text string
	area geom.Rect
}

// reader notes the texts of a frame.
type reader struct {
	runtime.IRuntime
	captions []caption
}

func (r *reader) PollEvents() {
	r.captions = r.captions[:0]
	r.IRuntime.PollEvents()
}

func (r *reader) DrawText(text string, at geom.Vec, style runtime.TextStyle) {
	size := geom.V(r.MeasureText(text, style).X, style.Size)
	at.X -= size.X * map[runtime.Align]float32{runtime.AlignCenter: 0.5, runtime.AlignRight: 1}[style.Align]
	if style.Middle {
		at.Y -= size.Y / 2
	}
	r.captions = append(r.captions, caption{strings.Clone(text), geom.Rect{Min: at, Max: at.Add(size)}})
}

// walker is a visitor who has only one device.
type walker struct {
	*visitor
	source input.Source
	screen *reader
}

func newWalker(t *testing.T, l launch, source input.Source) *walker {
	l.hostRoom = func(ctx context.Context, _ string, options ...room.Options) (*room.Link, error) {
		return room.Host(ctx, "127.0.0.1:0", options...)
	}
	rt, device := openLaunch(t, l)
	screen := &reader{IRuntime: rt}
	a, err := assemble(screen, l)
	must(t, err)
	t.Cleanup(a.match.Close)
	device.SetPads(driver.Pad{ID: 1}, driver.Pad{ID: 2})
	device.Resize(2*rules.ScreenWidth, 2*rules.ScreenHeight)
	device.SetDrawing(false)
	w := &walker{&visitor{a, t, device, l.profile}, source, screen}
	w.frames(2)
	return w
}

func (w *walker) points() bool { return w.source == input.SourceMouse || w.source == input.SourceTouch }

// tap presses at a point of the game's screen, for as long as a finger does.
func (w *walker) tap(at geom.Vec) {
	at = w.screen.Viewport().Apply(at)
	if w.source == input.SourceTouch {
		w.device.SetTouches(input.Touch{ID: 1, Position: at})
		w.frames(4)
		w.device.SetTouches()
	} else {
		w.device.MoveMouse(at)
		w.device.PressMouse(input.MouseLeft)
		w.frames(4)
		w.device.ReleaseMouse(input.MouseLeft)
	}
	w.frames(3)
}

// find returns the middle of the last place where the words for a key, or a text that is no key, were drawn.
func (w *walker) find(key string) geom.Vec {
	w.t.Helper()
	for _, c := range slices.Backward(w.screen.captions) {
		if c.text == w.view.Translated(key) {
			return c.area.Center()
		}
	}
	w.t.Fatalf("%s is not on the page %s: %v", key, w.menus.Page(), w.screen.captions)
	return geom.Vec{}
}

// choose taps the words for a key if the walker points. Otherwise it presses those buttons, or their keys.
func (w *walker) choose(key string, buttons ...input.PadButton) {
	w.t.Helper()
	if w.points() {
		w.tap(w.find(key))
		return
	}
	w.press(buttons...)
}

func (w *walker) press(buttons ...input.PadButton) {
	keys := map[input.PadButton]input.Key{
		up: input.KeyArrowUp, down: input.KeyArrowDown, left: input.KeyArrowLeft, right: input.KeyArrowRight,
		accept: input.KeyEnter, back: input.KeyEscape, input.PadStart: input.KeyEscape, input.PadWest: input.KeyDelete,
	}
	for _, button := range buttons {
		if w.source == input.SourcePad {
			w.buttons(button)
		} else {
			w.keys(keys[button])
		}
		w.proofread()
	}
}

// arrive waits for a page, and for its transition to end.
func (w *walker) arrive(page string) {
	w.t.Helper()
	w.reach(page)
	w.frames(20)
	w.proofread()
}

func (w *walker) goBack(to string) {
	w.t.Helper()
	w.choose("common.back", back)
	w.arrive(to)
}

// proofread checks that no text is cut short, runs off the screen or touches another.
func (w *walker) proofread() {
	w.t.Helper()
	if w.menus.Page() == "flight" {
		return
	}
	// The game's own console and banners are under these pages.
	overPlay := w.game.Session.Phase != rules.Title
	for i, c := range w.screen.captions {
		if strings.HasSuffix(c.text, "…") && c.text != "…" || c.area.Min.X < 0 || c.area.Max.X > rules.ScreenWidth {
			w.t.Fatalf("on the page %s, %q does not fit", w.menus.Page(), c.text)
		}
		for _, other := range w.screen.captions[:i] {
			digits := len(c.text) == 1 && len(other.text) == 1
			if !overPlay && !digits && other.text != c.text && other.area.Overlaps(c.area) {
				w.t.Fatalf("on the page %s, %q runs into %q", w.menus.Page(), c.text, other.text)
			}
		}
	}
}

func TestEveryPageIsWorkedByEachDeviceAlone(t *testing.T) {
	for _, c := range []struct {
		name, language string
		source         input.Source
	}{
		{"keyboard", "de", input.SourceKeyboard}, {"pad", "es", input.SourcePad},
		{"mouse", "es", input.SourceMouse}, {"touch", "de", input.SourceTouch}, {"English", "en", input.SourceKeyboard},
	} {
		t.Run(c.name, func(t *testing.T) {
			files := home(t)
			w := newWalker(t, prepareLogging(t, files, "", failOnWrite{t}), c.source)
			w.walkLanguages(c.language)
			w.walkTheTitle()
			w.walkOptions()
			w.walkOnline()
			w.walkAGame()
			saved := profile.Open(files)
			if saved.Settings.Language != c.language || len(saved.Scores.Hard) != 1 || saved.Scores.Hard[0].Initials != "B" {
				t.Errorf("it saved %+v and %+v", saved.Settings, saved.Scores)
			}
			w.choose("title.quit", up, accept)
			if w.engine.Runtime.IsWindowOpen() {
				t.Error("Quit did not")
			}
		})
	}
}

func (w *walker) walkLanguages(tag string) {
	w.choose("English", right, accept)
	w.arrive("language")
	w.find("language.machineTranslated")
	for i, language := range w.view.Words.Languages() {
		if language.Tag == tag {
			w.choose(language.Name, append(times(1+i, down), accept)...)
			break
		}
	}
	w.goBack("title")
	if !w.points() {
		w.press(left, down)
	}
}

func (w *walker) walkTheTitle() {
	w.choose("briefing.heading", down, down, down, accept)
	w.arrive("how to play")
	w.goBack("title")
	w.choose("scores.heading", down, accept)
	w.arrive("scores")
	w.choose("difficulty.hard", right)
	w.goBack("title")
	w.choose("credits.heading", down, down, accept)
	w.arrive("credits")
	w.goBack("title")
}

func (w *walker) walkOptions() {
	settings := &w.profile.Settings
	w.choose("options.heading", up, accept)
	w.arrive("options")
	w.choose("90%", down, down, right, down, down)
	w.choose("options.screen", right)
	w.choose("options.scaling", down, down, accept)
	w.choose("language.heading", down, down, down, accept)
	w.arrive("language")
	w.goBack("options")
	w.choose("options.assist", down, right)
	w.choose("options.lessFlash", down, down, down, down, accept, down, down)
	if settings.Sound.Music != 100 || !settings.Screen.WholePixels || !settings.Assist.LessFlash {
		w.t.Fatalf("the settings are %+v", *settings)
	}

	before := w.bindings(0, w.game.Controls.Fire)
	w.choose("options.firstKeys", right)
	w.choose("Z", append(times(5, down), right)...)
	w.choose("controls.clear", input.PadWest)
	if got := w.bindings(0, w.game.Controls.Fire); got == before {
		w.t.Fatalf("Fire is still %s", got)
	}
	w.choose("controls.restore", down, down, accept)
	if got := w.bindings(0, w.game.Controls.Fire); got != before {
		w.t.Fatalf("Fire is %s, and was %s", got, before)
	}
	w.goBack("title")
}

// walkOnline hosts a room, which newWalker keeps to the loopback address.
func (w *walker) walkOnline() {
	w.choose("online.heading", up, up, up, accept)
	w.arrive("online")
	w.choose("online.relay", down, down, accept)
	w.choose("online.joinGame", up, accept)
	w.arrive("join")
	if !w.points() {
		w.press(back) // which stops the typing
	}
	w.device.Copy(" K7M2P-XW4HD\n")
	w.choose("online.paste", down, right, accept)
	if field, button := w.find("K7M2P-XW4HD"), w.find("online.paste"); button.Y < field.Y {
		w.t.Errorf("the field is at %v, and Paste at %v", field, button)
	}
	w.goBack("online")
	w.choose("online.host", up, accept)
	await("lobby", w.visitor)
	w.arrive("lobby")
	w.choose("lobby.leave", down, down, down, accept)
	w.arrive("title")
	if !w.profile.Settings.Online.RelayOnly {
		w.t.Fatal("Relay only is off")
	}
}

func (w *walker) walkAGame() {
	w.choose("title.onePlayer", accept)
	w.arrive("difficulty")
	w.goBack("title")
	w.choose("title.onePlayer", accept)
	w.arrive("difficulty")
	w.choose("difficulty.hard", right, accept)
	w.arrive("briefing")
	w.goBack("difficulty")
	w.choose("difficulty.hard", accept)
	w.arrive("briefing")
	w.choose("difficulty.launch", accept)
	w.arrive("flight")

	switch w.source {
	case input.SourceMouse:
		w.tap(geom.V(13, 12))
	case input.SourceTouch:
		w.tap(w.menus.Touch().Center(input.PadStart))
	default:
		w.press(input.PadStart)
	}
	w.arrive("pause")
	w.choose("pause.end", up, accept)
	w.arrive("abandon")
	w.choose("pause.keepFlying", accept)
	w.arrive("flight")

	w.endWith(rules.Continue, 900)
	w.ticks(60)
	w.choose("continue.giveUp", down, accept)
	w.arrive("game over")
	w.ticks(rules.OutcomeTicks)
	w.frames(1)
	w.choose("continue.gameOver", accept)
	w.arrive("initials")
	w.choose("B", right, accept)
	if w.points() {
		w.tap(geom.V(361, 208)) // the board's OK, and not the footer's
	} else {
		w.press(slices.Concat(times(8, right), times(3, down), times(1, accept))...)
	}
	w.arrive("scores")
	w.goBack("title")
}
