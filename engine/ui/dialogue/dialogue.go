// Package dialogue is a ready-made box for the lines and choices of package sequence.
//
//	box := dialogue.Install(e, sequences, theme)
//	box.Portrait = func(speaker, mood string) runtime.SpriteID { return faces[speaker] }
//
// A line is typed out, and may have markup. The first press shows all of it, and the next goes
// on. The typing is outside the world, and an answer is a command, so dialogue replays and plays online.
package dialogue

import (
	"slices"
	"strings"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/sequence"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

const (
	defaultSpeed = 45
	// The box is at most widthRows wide, and has room for at least textRows of text. Both are in row heights.
	widthRows, textRows = 28, 3
	// blipEvery is how many graphemes are typed for each playing of the box's sound.
	blipEvery = 3
	pageName  = "dialogue"
	// beyondTheBars is more logical pixels than any window has round the picture.
	beyondTheBars = 1 << 20
)

// Box shows one seat's dialogue at the bottom of the screen. Its fields may be changed at any time.
type Box struct {
	// UI draws it. Set its Crisp, Direction, Font, Names and Held as for any menu.
	UI *ui.UI
	// Seat is the place at this machine of the player whose lines it shows, and who answers.
	Seat int
	// Speed is how many graphemes are typed in a second. 0 shows a line at once.
	Speed float32
	// Blip, if not 0, plays as a line is typed.
	Blip runtime.SoundID
	// Translate, if set, gives the words of a speaker, a line or a choice. Where it gives "",
	// they are those of the file, with each "{flag}" of their "args" replaced by its value.
	Translate func(text sequence.Text) string
	// Portrait, if set, gives a picture for a speaker's name in the file and a mood, or 0.
	Portrait func(speaker, mood string) runtime.SpriteID
	// CaptionHeight, unless it is 0, shows the lines of Background runners that many pixels above their
	// entities, and an arrow there over what a player can use. They are hidden while the box is open.
	CaptionHeight float32

	engine    *engine.Engine
	sequences *sequence.System
	showing   showing
	layout    runtime.TextLayout
	runners   *ecs.Query1[sequence.Runner]
	caption   runtime.TextLayout
	// typed is how many graphemes show.
	typed float32
}

// showing tells one showing of a line from another.
type showing struct {
	runner ecs.Entity
	serial int32
	key    string
}

// Install adds a box to e's Draw phase, under the scenes of a stack. It ignores the player while the engine is paused.
func Install(e *engine.Engine, sequences *sequence.System, theme ui.Theme) *Box {
	b := &Box{UI: ui.New(e.Runtime, theme), Speed: defaultSpeed, engine: e, sequences: sequences, runners: ecs.NewQuery1[sequence.Runner](e.World)}
	e.AddAt(engine.Draw, engine.MenuOrder, "dialogue", b.draw)
	return b
}

// Typing reports whether a line is showing, and has yet to show whole.
func (b *Box) Typing() bool { return b.showing != showing{} && int(b.typed) < b.layout.Len() }

func (b *Box) draw() {
	line, ok := b.line()
	if !ok {
		b.showing = showing{}
		if b.CaptionHeight != 0 {
			b.drawCaptions()
		}
		return
	}
	u := b.UI
	if now := (showing{line.Runner, line.Serial, line.Text.Key}); now != b.showing {
		b.showing = now
		b.typed = 0
		u.FocusOn(pageName, line.Selected)
	}
	b.begin()
	u.Page(pageName)
	if b.engine.Paused {
		u.IgnoreInput()
	}
	screen := u.SafeArea().Grow(-u.Theme.Padding)
	place := b.arrange(&line, screen)
	asking := !b.Typing() && len(line.Choices) > 0
	if asking {
		// This hides a phone's on-screen controls, which would lie over the choices.
		b.engine.Runtime.ClaimTouches(b.engine.Runtime.VisibleArea().Grow(beyondTheBars), input.OwnerMenu)
		b.offerChoices(&line, screen, place.panel)
	}
	if line.Text.Key != "" {
		b.drawLine(&line, &place)
	}
	if !asking {
		b.advance(&line)
	}
	u.End()
}

// begin starts the UI's frame. The action that starts a talk also counts as Accept.
func (b *Box) begin() {
	u := b.UI
	held := u.Held
	if use, ok := b.sequences.UseAction(); ok && (b.engine.FrameInput().Held(use) || b.engine.FrameInput().Pressed(use)) {
		u.Held |= ui.Accept
	}
	u.Begin(geom.Rect{})
	u.Held = held
}

func (b *Box) line() (sequence.Line, bool) {
	player := b.engine.PlayerAt(b.Seat)
	if player < 0 {
		return sequence.Line{}, false
	}
	return b.sequences.Showing(player)
}

// words returns what to show for a text. It is valid until the UI's next Begin.
func (b *Box) words(text sequence.Text) string {
	if b.Translate != nil && text.Key != "" {
		if translated := b.Translate(text); translated != "" {
			return translated
		}
	}
	done, rest := "", text.Source
	for len(text.Args) > 0 {
		before, after, found := strings.Cut(rest, "{")
		if !found {
			break
		}
		name, tail, closed := strings.Cut(after, "}")
		if closed && slices.Contains(text.Args, name) {
			done = b.UI.Join(done, before, b.UI.Int(int(b.sequences.Flags().Get(name))))
			rest = tail
		} else {
			done = b.UI.Join(done, before, "{")
			rest = after
		}
	}
	return b.UI.Join(done, rest)
}

// advance types the line on, and answers a press.
func (b *Box) advance(line *sequence.Line) {
	u, rt := b.UI, b.engine.Runtime
	pressed := u.Clickable(rt.VisibleArea()).Clicked || u.Pressed(ui.Accept)
	switch {
	case !b.Typing():
		if pressed {
			b.engine.Send(b.Seat, line.Answer(0))
		}
	case pressed || b.Speed <= 0:
		b.typed = float32(b.layout.Len())
	case !b.engine.Paused:
		before := int(b.typed) / blipEvery
		b.typed += b.Speed * float32(rt.FrameTime().Seconds())
		if b.Blip != 0 && int(b.typed)/blipEvery != before {
			rt.PlaySound(b.Blip)
		}
	}
}
