package ui_test

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/engine/stack"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/input"
)

const fixtureName = "all.theme.json"

// fixtureFiles returns a copy of the files of version 1.
func fixtureFiles(t testing.TB) fstest.MapFS {
	files := fstest.MapFS{}
	for _, name := range []string{fixtureName, "ui.json", "ui.png", "tick.wav"} {
		data, err := fs.ReadFile(os.DirFS("testdata/v1"), name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: data}
	}
	return files
}

func themedRig(t testing.TB, files fstest.MapFS) (*rig, error) {
	rt, device, err := headless.New(runtime.Config{Width: 200, Height: 140, Files: files})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { rt.Close() })
	device.MoveMouse(geom.V(-1, -1))
	theme, err := ui.LoadTheme(rt.Assets(), fixtureName)
	return &rig{UI: ui.New(rt, theme), Device: device, rt: rt}, err
}

func mustTheme(t testing.TB, files fstest.MapFS) *rig {
	r, err := themedRig(t, files)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestVersion1OfTheThemeFormatHoweverItWasSaved(t *testing.T) {
	text := string(fixtureFiles(t)[fixtureName].Data)
	for _, variant := range []string{
		text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
		strings.NewReplacer(`"button"`, `"Button"`, `"focused"`, `"FOCUSED"`, `"art"`, `"Art"`, `"center"`, `"Center"`).Replace(text),
	} {
		files := fixtureFiles(t)
		files[fixtureName].Data = []byte(variant)
		r := mustTheme(t, files)
		styles := r.Theme.Styles
		shape := func(s ui.Style) string {
			return fmt.Sprint(s.Art.Source, s.Art.Left, s.Art.Top, s.Art.Right, s.Art.Bottom, s.Art.Scale)
		}
		got := []string{
			shape(styles[ui.PartPanel].Normal), shape(styles[ui.PartButton].Focused),
			shape(styles[ui.PartField].Normal), shape(styles[ui.PartTooltip].Normal),
			fmt.Sprint(r.Theme.Padding, r.Theme.Align == runtime.AlignCenter, r.Theme.Shadow.A),
		}
		want := []string{"{0 0 16 16} 5 5 5 5 2", "{24 0 8 8} 3 3 3 3 0", "{0 0 0 0} 4 4 4 4 0", "{0 0 0 0} 1 2 3 4 0", "5 true 0"}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
		r.widgets = func() {
			style := r.TextStyle(ui.PartButton, ui.State{Focused: true})
			if style.Tint != runtime.RGB(0xffff00).Tint() || style.Size != 10 {
				t.Errorf("a focused button's text is %+v", style)
			}
		}
		r.frames(1)
	}
}

func TestMistakesInAThemeAreNamedWithTheirPlace(t *testing.T) {
	// The mark ^ is where the error must point.
	for text, want := range map[string]string{
		`{"version": ^2, "novelty": 1}`:                                             `"version" is 2`,
		`{^"pading": 1}`:                                                            `did you mean "padding"?`,
		`{^"rowHeight": 0}`:                                                         "from 1 to",
		`{^"align": "left"}`:                                                        "not one of center, end, start",
		`{^"font": "none.ttf"}`:                                                     "none.ttf",
		`{"colors": {^"text": "reddish"}}`:                                          "not a colour",
		`{"parts": {^"buton": {}}}`:                                                 `did you mean "button"?`,
		`{"parts": {"tab": {^"focussed": {}}}}`:                                     `did you mean "focused"?`,
		`{"parts": {"tab": {"normal": {^"art": "ui.json#pannel"}}}}`:                `did you mean "panel"?`,
		`{"parts": {"tab": {"normal": {^"sound": "tick.wav"}}}}`:                    "have a sound",
		`{"parts": {"tab": {^"normal": {"scale": 2}}}}`:                             `need an "art"`,
		`{"parts": {"tab": {"normal": {"art": "ui.json#gem", ^"border": [1, 2]}}}}`: "four numbers",
	} {
		files := fixtureFiles(t)
		files[fixtureName].Data = []byte(strings.Replace(text, "^", "", 1))
		_, err := themedRig(t, files)
		place := fmt.Sprintf("%s:1:%d: ", fixtureName, strings.Index(text, "^")+1)
		if err == nil || !strings.HasPrefix(err.Error(), place) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s:\n got %v\nwant %s...%s", text, err, place, want)
		}
	}
}

func TestAUIFollowsItsThemesFile(t *testing.T) {
	files := fixtureFiles(t)
	r := mustTheme(t, files)
	painted := 0
	r.Theme.Paint = func(ui.Part, geom.Rect, ui.State) bool {
		painted++
		return true
	}
	r.widgets = func() { r.Button("Play") }
	r.frames(1)
	if painted != 0 {
		t.Error("Paint was offered a box that has a style")
	}
	files[fixtureName] = &fstest.MapFile{Data: []byte(`{"rowHeight": 30}`)}
	r.rt.Assets().Touch(fixtureName)
	r.frames(1)
	if r.Theme.RowHeight != 30 || painted != 1 {
		t.Errorf("the rows are %v high, and Paint drew %d boxes", r.Theme.RowHeight, painted)
	}
}

// A theme that loads can draw a menu.
func FuzzTheme(f *testing.F) {
	f.Add(string(fixtureFiles(f)[fixtureName].Data))
	f.Add(`{"gap": 0, "parts": {"switch": {"normal": {"art": "ui.png", "border": [900, 0, 900, 0], "scale": 0.01}}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		files := fixtureFiles(t)
		files[fixtureName].Data = []byte(text)
		r, err := themedRig(t, files)
		if err != nil {
			if !strings.HasPrefix(err.Error(), fixtureName+":") {
				t.Fatalf("the error does not name the file: %v", err)
			}
			return
		}
		r.SetDrawing(false)
		r.menu()
	})
}

// listener notes the sounds that are played.
type listener struct {
	*runtime.Runtime
	played []runtime.SoundID
}

func (l *listener) PlaySound(id runtime.SoundID) runtime.Voice {
	l.played = append(l.played, id)
	return 0
}

func TestWidgetsMakeTheirOwnSoundsOrTheThemes(t *testing.T) {
	const focus, press, back, slide, hover = 1, 2, 3, 4, 5
	r := newRig(t)
	l := &listener{Runtime: r.rt}
	r.UI = ui.New(l, r.Theme)
	r.Theme.Sounds = ui.Sounds{Focus: focus, Press: press, Back: back}
	r.Theme.Styles = &ui.Styles{ui.PartTrack: {Pressed: ui.Style{Sound: slide}}, ui.PartButton: {Hovered: ui.Style{Sound: hover}}}
	r.menu()
	r.keys(input.KeyEnter, input.KeyArrowDown, input.KeyArrowRight, input.KeyArrowRight, input.KeyArrowRight, input.KeyEscape)
	r.MoveMouse(geom.V(50, 10))
	r.frames(3)
	if want := []runtime.SoundID{press, focus, slide, slide, back, focus, hover}; !slices.Equal(l.played, want) {
		t.Errorf("played %d, want %d", l.played, want)
	}
}

func TestACrispMenuIsSharpIsHitAndFades(t *testing.T) {
	r := newRig(t)
	r.Resize(700, 420) // three times the size, with bars 50 wide
	r.Crisp = true
	o := r.menu()
	r.pad(input.PadSouth)
	r.click(50+3*199, 3*20)
	r.click(45, 30)
	if o.plays != 2 {
		t.Errorf("played %d times, want 2", o.plays)
	}

	var scenes stack.Stack
	scenes.Push(&stack.Scene{Draw: func() {
		r.Begin(geom.R(0, 0, 200, 140))
		r.widgets()
		r.End()
	}}, stack.Cut())
	// edges counts the changes of colour that lie inside a logical pixel.
	edges := func() (count int) {
		r.rt.PollEvents()
		scenes.Draw(r.rt)
		shot := r.rt.WindowScreenshot()
		r.rt.UpdateWindow()
		for x := 50; x < 650; x += 3 {
			if shot.RGBAAt(x, 31) != shot.RGBAAt(x+1, 31) {
				count++
			}
		}
		return count
	}
	scenes.Update(0)
	if edges() == 0 {
		t.Error("the text is no sharper than the picture")
	}
	scenes.Reset(scenes.Top(), stack.Fade(10, runtime.RGB(0)))
	scenes.Update(5)
	if count := edges(); count != 0 {
		t.Errorf("%d edges show through the fade", count)
	}
}

// inventory shows slots that are all in view, each with art, an icon and a count.
func inventory(t testing.TB, slots int) *rig {
	r := mustTheme(t, fixtureFiles(t))
	r.SetDrawing(false)
	r.rt.SetLogicalSize(1280, 720)
	icon, err := r.rt.LoadSprite("ui.json#gem")
	if err != nil {
		t.Fatal(err)
	}
	r.widgets = func() {
		r.BeginScroll("bag", geom.R(0, 0, 1280, 720))
		r.Grid(20, 0)
		for i := range slots {
			r.Slot(icon, 2+i%98, false)
			r.DropTarget()
			r.DragSource(i, icon)
			r.Tooltip("A [color=#7fd6f5]blue[/color] stone")
		}
		r.EndScroll()
	}
	r.frames(40)
	return r
}

func TestAnInventoryAtRestAllocatesNothing(t *testing.T) {
	r := inventory(t, 200)
	if n := testing.AllocsPerRun(10, func() { r.frames(1) }); n != 0 || r.rt.DrawStats().Quads < 200*11 {
		t.Errorf("%v allocations a frame, for %d quads", n, r.rt.DrawStats().Quads)
	}
}

func BenchmarkInventory(b *testing.B) {
	for _, slots := range []int{200, 2000} {
		b.Run(fmt.Sprint(slots), func(b *testing.B) {
			r := inventory(b, slots)
			b.ReportAllocs()
			for b.Loop() {
				r.frames(1)
			}
		})
	}
}

func TestACrispLayoutIsTheSameInAnyWindow(t *testing.T) {
	r := newRig(t)
	r.SetDrawing(false)
	r.Crisp = true
	r.widgets = func() {
		if got := r.SafeArea(); got != geom.R(0, 0, 200, 140) {
			t.Errorf("in a window of %v the screen is %v", r.rt.WindowPixels(), got)
		}
	}
	for height := 301; height < 500; height += 13 {
		r.Resize(1000, height)
		r.frames(1)
	}
}
