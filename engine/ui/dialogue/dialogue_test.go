package dialogue_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/sequence"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/engine/ui/dialogue"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/input"
)

const script = `{"flags": ["toll", "paid"], "steps": [
	{"set": "toll", "to": 12},
	{"say": "Halt, {whoever} you are! It is [wave]{toll}[/wave] to pass.", "args": ["toll"], "speaker": "Guard"},
	{"say": "Well? I do not have all day.", "key": "well", "choose": [
		{"text": "No"},
		{"text": "Pay {toll}", "args": ["toll"], "then": [{"set": "paid"}]}
	]}
]}`

// stage notes what the box writes.
type stage struct {
	*runtime.Runtime
	device    *headless.Device
	e         *engine.Engine
	sequences *sequence.System
	box       *dialogue.Box

	line     []byte
	shown    int
	lineArea geom.Rect
	// pay is where the second choice was last written.
	pay geom.Vec
}

func (s *stage) DrawLayout(layout *runtime.TextLayout, at geom.Vec, shown int) {
	s.lineArea = layout.Bounds().Move(at)
	s.line = append(s.line[:0], layout.Text()...)
	s.shown = shown
}

func (s *stage) DrawText(text string, at geom.Vec, _ runtime.TextStyle) {
	if text == "Pay 12" {
		s.pay = at
	}
}

func newStage(t *testing.T) *stage {
	files := fstest.MapFS{"gate.sequence.json": {Data: []byte(script)}}
	rt, device, err := headless.New(runtime.Config{Width: 400, Height: 300, Files: files})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { rt.Close() })
	device.SetDrawing(false)
	s := &stage{Runtime: rt, device: device}
	s.e = engine.New(s, 1)
	s.sequences = sequence.Install(s.e)
	s.box = dialogue.Install(s.e, s.sequences, ui.DefaultTheme(1))
	id, err := assets.Load[sequence.Script](rt.Assets(), "gate.sequence.json")
	if err != nil {
		t.Fatal(err)
	}
	s.e.World.Spawn(sequence.Runner{Script: id})
	s.frames(3)
	return s
}

func (s *stage) frames(n int) {
	for range n {
		s.e.Frame()
	}
}

// press does one thing with one device.
func (s *stage) press(source input.Source, key input.Key, button input.PadButton, at geom.Vec) {
	switch source {
	case input.SourceKeyboard:
		s.device.TapKey(key)
	case input.SourceMouse:
		s.device.MoveMouse(at)
		s.device.PressMouse(input.MouseLeft)
	case input.SourceTouch:
		s.device.SetTouches(input.Touch{Position: at})
	case input.SourcePad:
		var pad driver.Pad
		pad.Buttons[button] = true
		s.device.SetPads(pad)
	}
	s.frames(1)
	s.device.ReleaseMouse(input.MouseLeft)
	s.device.SetTouches()
	s.device.SetPads(driver.Pad{})
	s.frames(3)
}

func TestATalkByEachDevice(t *testing.T) {
	for source := range input.SourcePad + 1 {
		s := newStage(t)
		accept := func(at geom.Vec) { s.press(source, input.KeyEnter, input.PadSouth, at) }
		const first = "Halt, {whoever} you are! It is 12 to pass."
		if string(s.line) != first || s.shown > 3 {
			t.Fatalf("source %d: it starts with %d of %q", source, s.shown, s.line)
		}
		accept(geom.V(5, 5))
		if s.shown != len(first) {
			t.Fatalf("source %d: a press showed %d of %q", source, s.shown, s.line)
		}
		accept(geom.V(5, 5))
		if !strings.HasPrefix(string(s.line), "Well?") || !s.box.Typing() || s.pay != (geom.Vec{}) {
			t.Fatalf("source %d: the next line is %q, with a choice at %v", source, s.line, s.pay)
		}
		s.frames(45)
		s.press(source, input.KeyArrowDown, input.PadDown, geom.V(5, 5))
		accept(s.pay)
		if s.sequences.Flags().Get("paid") != 1 || s.sequences.Busy(0) {
			t.Errorf("source %d: the toll was not paid", source)
		}
	}
}

func TestTheBoxWaitsInAPauseTranslatesAndAllocatesNothing(t *testing.T) {
	s := newStage(t)
	before := s.shown
	s.e.Paused = true
	s.press(input.SourceKeyboard, input.KeyEnter, 0, geom.Vec{})
	if s.shown > before+1 {
		t.Errorf("in a pause it went from %d graphemes to %d", before, s.shown)
	}
	s.e.Paused = false
	s.frames(3)
	if n := testing.AllocsPerRun(10, func() { s.frames(1) }); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
	s.box.Translate = func(sequence.Text) string { return "¡Alto!" }
	s.frames(1)
	if string(s.line) != "¡Alto!" {
		t.Errorf("the line is %q", s.line)
	}
}

func TestTheActionThatStartsATalkAlsoGoesOn(t *testing.T) {
	s := newStage(t)
	s.sequences.BindUse(s.e.Actions.Define("talk", engine.Key(input.KeyJ), engine.Key(input.KeyEnter)))
	for _, key := range []input.Key{input.KeyEnter, input.KeyJ} {
		if !strings.HasPrefix(string(s.line), "Halt") {
			t.Fatalf("one press counted twice, and the line is %q", s.line)
		}
		s.press(input.SourceKeyboard, key, 0, geom.Vec{})
	}
	if !strings.HasPrefix(string(s.line), "Well?") || !s.box.Typing() {
		t.Errorf("after two presses the line is %q", s.line)
	}
}
