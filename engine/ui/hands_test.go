package ui_test

// These tests work every widget with one device at a time.

import (
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/input"
)

// reader notes where each text of the latest frame was written.
type reader struct {
	*runtime.Runtime
	texts map[string]geom.Vec
}

func (r *reader) DrawText(text string, at geom.Vec, _ runtime.TextStyle) {
	r.texts[strings.Clone(text)] = at
}

// hand is a player who has only one device.
type hand struct {
	*rig
	source input.Source
	reader *reader
}

func eachHand(t *testing.T, test func(t *testing.T, h *hand)) {
	for source, name := range []string{"keyboard", "mouse", "touch", "pad"} {
		t.Run(name, func(t *testing.T) { test(t, newHand(t, input.Source(source))) })
	}
}

func newHand(t *testing.T, source input.Source) *hand {
	r := newRig(t)
	r.SetDrawing(false)
	h := &hand{rig: r, source: source, reader: &reader{r.rt, map[string]geom.Vec{}}}
	r.UI = ui.New(h.reader, r.Theme)
	return h
}

func (h *hand) show(widgets func()) {
	h.widgets = func() {
		clear(h.reader.texts)
		widgets()
	}
	h.frames(2)
}

func (h *hand) sees(text string) bool {
	_, ok := h.reader.texts[text]
	return ok
}

func (h *hand) points() bool { return h.source == input.SourceMouse || h.source == input.SourceTouch }

// stroke presses at the first point, passes the others, and lets go.
func (h *hand) stroke(points ...geom.Vec) {
	for i, at := range points {
		switch {
		case h.source == input.SourceTouch:
			h.SetTouches(input.Touch{ID: 7, Position: at})
		case i == 0:
			h.MoveMouse(at)
			h.PressMouse(input.MouseLeft)
		default:
			h.MoveMouse(at)
		}
		h.frames(1)
	}
	if h.source == input.SourceTouch {
		h.SetTouches()
	} else {
		h.ReleaseMouse(input.MouseLeft)
	}
	h.frames(3)
}

// do taps a point if the hand points, and otherwise gives commands.
func (h *hand) do(x, y float32, commands ...ui.Command) {
	if h.points() {
		h.stroke(geom.V(x, y))
		return
	}
	for _, c := range commands {
		i := slices.Index([]ui.Command{ui.Up, ui.Down, ui.Left, ui.Right, ui.Accept, ui.Back}, c)
		if h.source == input.SourcePad {
			h.pad([]input.PadButton{input.PadUp, input.PadDown, input.PadLeft, input.PadRight, input.PadSouth, input.PadEast}[i])
		} else {
			h.keys([]input.Key{input.KeyArrowUp, input.KeyArrowDown, input.KeyArrowLeft, input.KeyArrowRight, input.KeyEnter, input.KeyEscape}[i])
		}
		h.frames(2)
	}
}

func TestControlsByEachDeviceInBothDirections(t *testing.T) {
	for _, direction := range []runtime.Direction{runtime.LeftToRight, runtime.RightToLeft} {
		eachHand(t, func(t *testing.T, h *hand) {
			type values struct {
				tab, percent, choice, icons, backs int
				on                                 bool
			}
			got := values{percent: 90}
			h.Direction = direction
			h.show(func() {
				h.Tabs(&got.tab, "One", "Two", "Three")
				h.Percent("Level", &got.percent, 0, 10)
				h.Switch("Lamp", &got.on, "Off", "On")
				h.Choice("Size", &got.choice, "S", "M", "L")
				h.Row(0, 0)
				h.Button("Other")
				if h.IconButton(0, "Icon") {
					got.icons++
				}
				h.Prompt(ui.Back, "Leave")
				if h.Pressed(ui.Back) {
					got.backs++
				}
			})
			onward, backward, x := ui.Right, ui.Left, func(x float32) float32 { return x }
			if h.Mirrored() {
				onward, backward, x = ui.Left, ui.Right, func(x float32) float32 { return 200 - x }
			}
			h.do(x(190), 10, backward)
			h.do(x(180), 33, ui.Down, onward)
			h.do(x(20), 56, ui.Down, ui.Accept)
			h.do(x(80), 79, ui.Down, backward)
			h.do(x(150), 102, ui.Down, onward, ui.Accept)
			h.do(x(10), 125, ui.Back)
			if want := (values{tab: 2, percent: 100, choice: 2, icons: 1, backs: 1, on: true}); got != want {
				t.Errorf("direction %v: got %+v, want %+v", direction, got, want)
			}
			if label := h.reader.texts["Lamp"]; h.Mirrored() != (label.X > 100) {
				t.Errorf("direction %v: a label is at %v", direction, label)
			}
			sign := map[bool]string{false: "←", true: "→"}[h.Mirrored()]
			if want := []string{"Esc", "Esc", sign, "B"}[h.source]; !h.sees(want) {
				t.Errorf("the prompt does not show %q: %v", want, h.reader.texts)
			}
		})
	}
}

// bag shows slots 38 wide and 40 apart, in 5 columns, or 36 and 38 if they need a scroll bar.
func (h *hand) bag(items []int) {
	h.show(func() {
		h.BeginScroll("bag", h.Rest())
		h.Grid(5, 0)
		for i, item := range items {
			h.Slot(0, item, false)
			if from, ok := h.DropTarget(); ok {
				items[from], items[i] = items[i], items[from]
			}
			if item != 0 {
				h.DragSource(i, 0)
				h.Tooltip("About")
			}
		}
		h.EndScroll()
	})
}

func TestCarryingByEachDevice(t *testing.T) {
	eachHand(t, func(t *testing.T, h *hand) {
		items := []int{2, 0, 0, 0, 0, 0, 3}
		h.bag(items)
		h.do(20, 20, ui.Accept)
		h.do(60, 60, ui.Right, ui.Down, ui.Accept)
		if _, carrying := h.Carried(); items[0] != 3 || items[6] != 2 || carrying {
			t.Fatalf("after a swap the bag is %v, and carrying is %v", items, carrying)
		}
		h.do(60, 60, ui.Accept)
		h.do(180, 130, ui.Back)
		h.do(100, 20, ui.Up, ui.Right, ui.Accept)
		if items[6] != 2 {
			t.Fatalf("after cancelling the bag is %v", items)
		}
		if h.points() {
			h.stroke(geom.V(20, 20), geom.V(20, 40), geom.V(20, 60))
			h.stroke(geom.V(60, 60), geom.V(100, 100), geom.V(180, 130))
			if _, carrying := h.Carried(); items[5] != 3 || items[6] != 2 || carrying {
				t.Errorf("after two drags the bag is %v, and carrying is %v", items, carrying)
			}
		}
	})
}

func TestAFingerScrollsABagUnlessItRestsFirst(t *testing.T) {
	h := newHand(t, input.SourceTouch)
	items := make([]int, 100)
	items[10] = 2
	h.bag(items)
	h.stroke(append(slices.Repeat([]geom.Vec{{X: 20, Y: 95}}, 40), geom.V(20, 80), geom.V(20, 55))...)
	if items[5] != 2 {
		t.Fatalf("a long press and a drag left %v", items[:15])
	}
	before := h.reader.texts["2"]
	h.stroke(geom.V(20, 55), geom.V(20, 45), geom.V(20, 35))
	dragged := h.reader.texts["2"]
	h.frames(3)
	if flung := h.reader.texts["2"]; items[5] != 2 || dragged.Y > before.Y-20 || flung.Y >= dragged.Y {
		t.Errorf("the item went from %v to %v and %v, and the bag is %v", before, dragged, flung, items[:15])
	}
}

func TestTooltipsByEachDevice(t *testing.T) {
	eachHand(t, func(t *testing.T, h *hand) {
		h.bag([]int{0, 2})
		switch h.source {
		case input.SourceMouse:
			h.MoveMouse(geom.V(60, 20))
		case input.SourceTouch:
			h.SetTouches(input.Touch{Position: geom.V(60, 20)})
		default:
			h.do(0, 0, ui.Right)
		}
		h.frames(5)
		early := h.sees("About")
		h.frames(30)
		if early || !h.sees("About") {
			t.Errorf("it shows at once: %v; and later: %v", early, h.sees("About"))
		}
		h.SetTouches()
		h.frames(2)
		if _, carrying := h.Carried(); carrying {
			t.Error("reading the tooltip was a click")
		}
	})
}

func TestTextScrollsByEachDevice(t *testing.T) {
	eachHand(t, func(t *testing.T, h *hand) {
		var top float32
		h.show(func() {
			h.BeginScroll("story", h.Rest())
			top = h.Rest().Min.Y
			h.Paragraph(strings.Repeat("Once upon a time. ", 90))
			h.EndScroll()
		})
		if h.points() {
			h.stroke(geom.V(50, 100), geom.V(50, 70), geom.V(50, 54))
		} else {
			h.do(0, 0, ui.Down, ui.Down)
		}
		if top > -46 || h.source != input.SourceTouch && top != -46 {
			t.Errorf("the top is at %v, want -46", top)
		}
		switch h.source {
		case input.SourceKeyboard:
			h.keys(input.KeyPageDown)
		case input.SourcePad:
			h.SetPads(driver.Pad{Axes: [input.PadAxisCount]float32{input.AxisRightY: 1}})
			h.frames(10)
		default:
			return
		}
		if top > -160 || top < -170 {
			t.Errorf("a page on, the top is at %v", top)
		}
	})
}

func TestLinksByEachDevice(t *testing.T) {
	eachHand(t, func(t *testing.T, h *hand) {
		var clicked []string
		h.show(func() {
			if link := h.RichText("[link=a]First [color=#f00]one[/color][/link]\n[link=b]Second[/link] and more"); link != "" {
				clicked = append(clicked, link)
			}
		})
		h.do(20, 25, ui.Down, ui.Accept)
		h.do(45, 8, ui.Up, ui.Accept)
		if !slices.Equal(clicked, []string{"b", "a"}) {
			t.Errorf("clicked %q", clicked)
		}
	})
}

func TestADialogTakesTheInputAndGivesTheFocusBack(t *testing.T) {
	eachHand(t, func(t *testing.T, h *hand) {
		asking, strays := false, 0
		var answers []int
		h.show(func() {
			if h.Button("First") || h.Pressed(ui.Back) {
				strays++
			}
			if h.Button("Ask") {
				asking = true
			}
			if !asking {
				return
			}
			if answer := h.Ask("Sure?", "Think.", "No", "Yes"); answer >= 0 {
				answers = append(answers, answer)
				asking = false
			}
		})
		h.do(100, 33, ui.Down, ui.Accept)
		h.do(100, 3)
		h.do(100, h.reader.texts["Yes"].Y, ui.Down, ui.Accept)
		h.do(100, 33, ui.Accept)
		h.do(100, h.reader.texts["No"].Y, ui.Accept)
		h.do(100, 33, ui.Accept)
		h.do(100, h.reader.texts["No"].Y, ui.Down, ui.Back)
		if !slices.Equal(answers, []int{1, 0, 0}) || strays != 0 {
			t.Errorf("the answers are %v, and %d presses reached the page", answers, strays)
		}
	})
}

func TestEachPageRemembersItsFocus(t *testing.T) {
	h := newHand(t, input.SourceKeyboard)
	page := "first"
	h.show(func() {
		h.Page(page)
		for range 4 {
			h.Button("Row")
		}
	})
	expect := func(next string, want int) {
		t.Helper()
		page = next
		h.frames(1)
		if got := h.FocusIndex(); got != want {
			t.Errorf("on %s the focus is at %d, want %d", next, got, want)
		}
	}
	h.do(0, 0, ui.Down, ui.Down)
	expect("second", 0)
	h.do(0, 0, ui.Up)
	h.Reset()
	expect("first", 2)
	expect("second", 3)
	h.FocusOn("first", 1)
	h.FocusOn("second", 2)
	expect("second", 2)
	expect("first", 1)
}

func TestTabsFollowTheBumpersFromAnywhere(t *testing.T) {
	h := newHand(t, input.SourcePad)
	tab := 0
	h.show(func() {
		h.Button("Above")
		h.Tabs(&tab, "A", "B", "C", "D")
	})
	h.pad(input.PadLeftBumper, input.PadLeftBumper, input.PadRightBumper)
	h.chord(input.KeyControlLeft, input.KeyTab, input.KeyTab)
	if tab != 1 || h.FocusIndex() != 0 {
		t.Errorf("the tab is %d, and the focus at %d", tab, h.FocusIndex())
	}
}

func TestAStillPictureTakesNoInput(t *testing.T) {
	r := newRig(t)
	o := r.menu()
	var south driver.Pad
	south.Buttons[input.PadSouth] = true
	r.SetPads(south)
	r.rt.PollEvents()
	for _, begin := range []func(geom.Rect){r.BeginStill, r.Begin, r.BeginStill} {
		begin(geom.R(0, 0, 200, 140))
		r.widgets()
		r.End()
	}
	if o.plays != 1 {
		t.Errorf("one press played %d times", o.plays)
	}
}

func TestAnchorsMarginsAndTheSafeArea(t *testing.T) {
	r := newRig(t)
	r.Resize(500, 280) // which leaves bars 50 wide
	r.rt.PollEvents()
	r.Insets = ui.Insets{Left: 70, Right: 40, Bottom: 20}
	safe := r.SafeArea()
	if want := geom.R(10, 0, 190, 130); safe != want {
		t.Fatalf("the safe area is %v, want %v", safe, want)
	}
	for direction, want := range map[runtime.Direction]geom.Rect{
		runtime.LeftToRight: geom.R(175, 118, 20, 10), runtime.RightToLeft: geom.R(15, 118, 20, 10),
	} {
		r.Direction = direction
		if got := r.Anchor(r.Inset(safe, ui.Margins{Start: 1, End: 5, Bottom: 2}), ui.BottomEnd, geom.V(20, 10)); got != want {
			t.Errorf("direction %v: got %v, want %v", direction, got, want)
		}
	}
}

func TestAWidgetOfYourOwnKeepsTheMouseInAScroll(t *testing.T) {
	h := newHand(t, input.SourceMouse)
	var reached, top float32
	h.show(func() {
		h.BeginScroll("page", h.Rest())
		area := h.Space(400)
		top = area.Min.Y
		if h.Interact(area).Held {
			reached = h.Pointer().Y
		}
		h.EndScroll()
	})
	h.stroke(geom.V(50, 120), geom.V(50, 70), geom.V(50, 20))
	if reached != 20 || top != 0 {
		t.Errorf("it was dragged to %v, and the scroll moved by %v", reached, top)
	}
}

func TestAFingerThatJustMissesAWidgetMeansIt(t *testing.T) {
	for _, c := range []struct {
		name   string
		source input.Source
		at     geom.Vec
		want   int
	}{
		{"just beside it", input.SourceTouch, geom.V(64, 25), 1},
		{"far from it", input.SourceTouch, geom.V(90, 25), 0},
		{"on a disabled neighbour", input.SourceTouch, geom.V(40, 32), 0},
		{"the mouse, just beside it", input.SourceMouse, geom.V(64, 25), 0},
	} {
		h, clicks := newHand(t, c.source), 0
		h.show(func() {
			if h.Interact(geom.R(20, 20, 40, 10)).Clicked {
				clicks++
			}
			h.Disabled = true
			h.Interact(geom.R(20, 30, 40, 10))
		})
		h.stroke(c.at)
		if clicks != c.want {
			t.Errorf("%s: %d clicks, want %d", c.name, clicks, c.want)
		}
	}
}
