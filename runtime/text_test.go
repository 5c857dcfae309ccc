package runtime_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"log/slog"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/math/fixed"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/runtimetest"
)

// blocks is a BMFont in which A, B and 日 are blocks 4 wide and 6 high.
const blocks = `info face="blocks" size=8
common lineHeight=10 base=8
page id=0 file="page.png"
char id=65 x=0 y=0 width=4 height=6 xoffset=1 yoffset=2 xadvance=6
char id=26085 x=0 y=0 width=4 height=6 xoffset=0 yoffset=2 xadvance=8
char id=66 x=0 y=0 width=4 height=6 xoffset=0 yoffset=2 xadvance=6
char id=32 x=6 y=6 width=1 height=1 xadvance=3
kerning first=65 second=66 amount=-1
`

var (
	pureWhite = color.RGBA{255, 255, 255, 255}
	pureRed   = color.RGBA{255, 0, 0, 255}
	pureGreen = color.RGBA{0, 255, 0, 255}
	pureBlue  = color.RGBA{0, 0, 255, 255}
)

type textRig struct {
	*runtime.Runtime
	files fstest.MapFS
	log   bytes.Buffer
	// style draws markup in blocks.
	style runtime.TextStyle
}

func newTextRig(t testing.TB) *textRig {
	t.Helper()
	// The page is white on black, as an export of 8 bits a pixel is.
	page, icon := image.NewGray(image.Rect(0, 0, 8, 8)), image.NewRGBA(image.Rect(0, 0, 6, 14))
	draw.Draw(page, image.Rect(0, 0, 4, 6), image.White, image.Point{}, draw.Src)
	draw.Draw(icon, icon.Rect, image.NewUniform(pureGreen), image.Point{}, draw.Src)
	r := &textRig{files: fstest.MapFS{
		"fonts/blocks.fnt": {Data: []byte(blocks)}, "fonts/page.png": pngFile(t, page), "icon.png": pngFile(t, icon),
		"mono.ttf":           {Data: gomono.TTF},
		"fonts/ui.font.json": {Data: []byte(`{"version": 1, "font": "../mono.ttf", "fallbacks": ["blocks.fnt"]}`)},
	}}
	var err error
	r.Runtime, _, err = headless.New(runtime.Config{Width: 120, Height: 80, Files: r.files, Log: slog.New(slog.NewTextHandler(&r.log, nil))})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.Close() })
	r.style = runtime.TextStyle{Font: must(r.LoadFont("fonts/blocks.fnt")), Markup: true}
	return r
}

func (r *textRig) shot(draw func()) *image.RGBA {
	r.ClearWindow(runtime.RGB(0x404040))
	draw()
	return r.Screenshot()
}

func (r *textRig) text(s string, style runtime.TextStyle) *image.RGBA {
	return r.shot(func() { r.DrawText(s, geom.V(10, 10), style) })
}

// areaOf returns the bounds of the pixels of a colour.
func areaOf(picture *image.RGBA, c color.RGBA) (area image.Rectangle) {
	for i := range len(picture.Pix) / 4 {
		if x, y := i%picture.Rect.Dx(), i/picture.Rect.Dx(); picture.RGBAAt(x, y) == c {
			area = area.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return area
}

func TestMarkupDraws(t *testing.T) {
	r := newTextRig(t)
	r.style.Tint = runtime.RGB(0x0000ff).Tint()
	for _, c := range []struct {
		markup string
		color  color.RGBA
		want   image.Rectangle
	}{
		{"A", pureBlue, image.Rect(11, 12, 15, 18)},
		{"A[color=#f00]日[/color]A", pureRed, image.Rect(16, 12, 20, 18)},
		{"AB", pureBlue, image.Rect(11, 12, 19, 18)},
		{"[color=#f00]A[size=16][color=#0f0]A[/color]A[/color]A", pureRed, image.Rect(11, 14, 38, 26)},
		{"A[size=16]A[/size]\n[color=#f00]A", pureRed, image.Rect(11, 32, 15, 38)},
		{"A[icon=icon.png]", pureGreen, image.Rect(16, 10, 22, 24)},
		{"[icon=icon.png height=7]A", pureBlue, image.Rect(14, 12, 18, 18)},
		{"[icon=icon.png]\ufe0f", pureGreen, image.Rect(10, 10, 16, 24)},
		{"[icon=icon.png][icon=icon.png]", pureGreen, image.Rect(10, 10, 22, 24)},
	} {
		if got := areaOf(r.text(c.markup, r.style), c.color); got != c.want {
			t.Errorf("%s: %v is in %v, want %v", c.markup, c.color, got, c.want)
		}
	}
	if r.log.Len() > 0 {
		t.Error(r.log.String())
	}
}

func TestOutlineAndShadowLieUnderTheText(t *testing.T) {
	r := newTextRig(t)
	r.style.Outline, r.style.OutlineColor = 1, runtime.RGB(0xff0000)
	r.style.Shadow = geom.V(2, 3)
	for _, r.style.Markup = range []bool{false, true} {
		picture := r.text("AB", r.style)
		if text, outline := areaOf(picture, pureWhite), areaOf(picture, pureRed); text != image.Rect(11, 12, 19, 18) || outline != text.Inset(-1) {
			t.Errorf("the text is in %v, and its outline in %v", text, outline)
		}
		if shadow := areaOf(picture, color.RGBA{A: 255}); shadow != image.Rect(12, 14, 22, 22) {
			t.Errorf("the shadow is in %v", shadow)
		}
	}
	r.style.Tint = runtime.Opacity(0)
	if picture := r.text("[color=#f00]A[icon=icon.png]", r.style); runtimetest.Difference(picture, r.shot(func() {}), 0) != 0 {
		t.Error("a part of the text does not fade")
	}
}

func TestMarkupWithoutTagsDrawsAsPlainText(t *testing.T) {
	r := newTextRig(t)
	for align := runtime.AlignLeft; align <= runtime.AlignEnd; align++ {
		style := runtime.TextStyle{Size: 13, Align: align, Wrap: 55, Middle: true, LineSpacing: 0.9}
		draw := func() { r.DrawText("Office AVATAR is here\nx", geom.V(60.3, 40.4), style) }
		plain := r.shot(draw)
		style.Markup = true
		if runtimetest.Difference(r.shot(draw), plain, 0) != 0 {
			t.Errorf("alignment %d differs", align)
		}
	}
}

func TestRevealingMovesNothing(t *testing.T) {
	r := newTextRig(t)
	r.style.Wrap, r.style.Align = 25, runtime.AlignRight
	const markup = "AA [link=shop]AA[/link]A"
	var layout runtime.TextLayout
	r.LayOutText(&layout, markup, r.style)
	if layout.Len() != runtime.CountGraphemes(markup, true) || layout.Text() != "AA AAA" || layout.Bounds() != geom.R(-18, 0, 18, 20) {
		t.Errorf("%q has %d graphemes in %v", layout.Text(), layout.Len(), layout.Bounds())
	}
	for shown, want := range []image.Rectangle{{}, image.Rect(39, 2, 43, 8), image.Rect(39, 2, 49, 8), image.Rect(39, 2, 49, 8), image.Rect(33, 2, 49, 18)} {
		if got := areaOf(r.shot(func() { r.DrawLayout(&layout, geom.V(50, 0), shown) }), pureWhite); got != want {
			t.Errorf("%d graphemes cover %v, want %v", shown, got, want)
		}
	}
	for grapheme, want := range []string{"", "", "", "shop", "shop", ""} {
		if got := layout.LinkAt(layout.Box(grapheme).Center()); got != want {
			t.Errorf("grapheme %d links to %q", grapheme, got)
		}
	}
}

func TestWaveAndShakeStayNearTheirPlace(t *testing.T) {
	for markup, reach := range map[string]image.Rectangle{"[wave=3]A": image.Rect(11, 9, 15, 21), "[shake=2]A": image.Rect(9, 10, 17, 20)} {
		r := newTextRig(t)
		var all image.Rectangle
		for range 240 {
			area := areaOf(r.text(markup, r.style), pureWhite)
			if area.Size() != image.Pt(4, 6) {
				t.Fatalf("%s is blurred to %v", markup, area)
			}
			all = all.Union(area)
			r.UpdateWindow()
		}
		if all != reach {
			t.Errorf("%s reaches %v, want %v", markup, all, reach)
		}
	}
}

func TestZoomedTextIsRasterisedAtItsSizeOnTheScreen(t *testing.T) {
	r := newTextRig(t)
	for _, markup := range []bool{false, true} {
		want := r.shot(func() { r.DrawText("g", geom.V(20, 4), runtime.TextStyle{Size: 50}) })
		got := r.shot(func() {
			r.SetCamera(runtime.Camera{Zoom: 100})
			r.DrawText("g", geom.V(-0.401, -0.362), runtime.TextStyle{Size: 0.5, Markup: markup})
			r.ResetCamera()
		})
		if runtimetest.Difference(got, want, 0) != 0 {
			t.Errorf("with markup %v it differs", markup)
		}
	}
}

func TestALayoutFollowsItsFontsAndNames(t *testing.T) {
	r := newTextRig(t)
	names := &runtime.MarkupNames{Colors: map[string]runtime.Color{"alarm": runtime.RGB(0xff0000)}}
	var layout runtime.TextLayout
	r.LayOutText(&layout, "[color=alarm]日", runtime.TextStyle{Font: must(r.LoadFont("fonts/ui.font.json")), Size: 8, Markup: true, Names: names})
	draw := func() { r.DrawLayout(&layout, geom.Vec{}, 1) }
	if got := areaOf(r.shot(draw), pureRed); got.Size() != image.Pt(4, 6) {
		t.Errorf("the font's fallback draws in %v", got)
	}
	names.Colors["alarm"] = runtime.RGB(0x0000ff)
	r.files["fonts/blocks.fnt"] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(blocks, "width=4", "width=2"))}
	r.Assets().Touch("fonts/blocks.fnt")
	r.PollEvents()
	if got := areaOf(r.shot(draw), pureBlue); got.Size() != image.Pt(2, 6) {
		t.Errorf("after the changes it draws in %v", got)
	}
	// Glyphs that are large enough push the layout's out of the atlas.
	for size := float32(480); size < 510; size++ {
		r.DrawText("W", geom.V(0, -200), runtime.TextStyle{Size: size})
	}
	if got := areaOf(r.shot(draw), pureBlue); got.Size() != image.Pt(2, 6) {
		t.Errorf("after the atlas was emptied it draws in %v", got)
	}
}

func TestBadTagsAreLoggedOnceAndLoseNoText(t *testing.T) {
	r := newTextRig(t)
	for range 3 {
		if got := r.MeasureText("[color=nope][size=-1][font=lost.ttf][wave=NaN]A[/link]A", r.style); got != geom.V(12, 10) {
			t.Errorf("it measures %v", got)
		}
		r.DrawText("[icon=lost.png]", geom.Vec{}, r.style)
		r.UpdateWindow()
	}
	if log := r.log.String(); strings.Count(log, "\n") != 5 || !strings.Contains(log, "lost.ttf") {
		t.Error(log)
	}
}

func TestAFaceBecomesAFont(t *testing.T) {
	r := newTextRig(t)
	face := assets.FontFromFace(basicfont.Face7x13, 13)
	blocks, _ := assets.Get(r.Assets(), r.style.Font)
	id := must(assets.Store(r.Assets(), "basic", blocks.WithFallbacks(face), assets.Reuse))
	if got := r.MeasureText("b c", runtime.TextStyle{Font: id, Size: 13}); geom.Abs(got.X-14-3*13.0/8) > 0.01 || !face.Has('b') || !face.Has(' ') {
		t.Errorf("it measures %v", got)
	}
	want := r.shot(func() {})
	area, mask, corner, _, _ := basicfont.Face7x13.Glyph(fixed.P(10, 21), 'b')
	draw.DrawMask(want, area, image.White, image.Point{}, mask, corner, draw.Over)
	id = must(assets.Store(r.Assets(), "alone", face, assets.Reuse))
	if runtimetest.Difference(r.text("b", runtime.TextStyle{Font: id}), want, 0) != 0 {
		t.Error("it differs from the face's own drawing")
	}
}

func TestBadFontFilesAreRefusedWithTheCause(t *testing.T) {
	r := newTextRig(t)
	for want, file := range map[string][2]string{
		"outside page.png, which is 8x8": {"fonts/a.fnt", strings.Replace(blocks, "x=6", "x=8", 1)},
		"page 0, page.png":               {"b.fnt", blocks},
		`did you mean "fallbacks"`:       {"c.font.json", `{"font": "mono.ttf", "fallback": []}`},
		"names no font":                  {"d.font.json", `{}`},
		"e.font.json":                    {"e.font.json", `{"font": "e.font.json"}`},
	} {
		r.files[file[0]] = &fstest.MapFile{Data: []byte(file[1])}
		if _, err := r.LoadFont(file[0]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// richPage returns markup of about count characters, of which a third are in spans.
func richPage(count int) string {
	const sentence = "The [color=#fc3]old lantern[/color] swings [wave]over the water[/wave] while [size=18]nobody[/size] [icon=coin] " +
		"at the harbour [shake]dares[/shake] to say a word of it. "
	return strings.Repeat(sentence, count/runtime.CountGraphemes(sentence, true)+1)
}

func richStyle(rt runtime.IRuntime) runtime.TextStyle {
	coin := must(rt.NewSprite(assets.Sprite{Texture: must(rt.NewTexture(image.NewGray(image.Rect(0, 0, 12, 12))))}))
	return runtime.TextStyle{Size: 14, Wrap: 900, Markup: true, Names: &runtime.MarkupNames{Icons: map[string]runtime.SpriteID{"coin": coin}}}
}

func TestSteadyRichTextDoesNotAllocate(t *testing.T) {
	concrete := must(runtime.New(&idle{}, runtime.Config{Width: 960, Height: 540}))
	defer concrete.Close()
	rt := []runtime.IRuntime{concrete}[0]
	page, style := richPage(2000), richStyle(rt)
	style.Outline = 1
	var layout runtime.TextLayout
	score, number := make([]byte, 0, 64), 1000
	frame := func() {
		number++
		rt.LayOutText(&layout, page, style)
		rt.DrawLayout(&layout, geom.Vec{}, 3000-number%1000)
		score = strconv.AppendInt(append(score[:0], "[link=a][icon=coin] [color=#f00]"...), int64(number), 10)
		rt.DrawTextBytes(score, geom.Vec{}, style)
		rt.UpdateWindow()
	}
	for range 200 {
		frame()
	}
	if n := testing.AllocsPerRun(100, frame); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

func BenchmarkRichPage(b *testing.B) {
	for _, count := range []int{2000, 20000} {
		for _, variant := range []string{"revealed", "outlined and shadowed", "laid out anew"} {
			b.Run(fmt.Sprint(count, " ", variant), func(b *testing.B) {
				concrete := must(runtime.New(&idle{}, runtime.Config{Width: 960, Height: 8000}))
				defer concrete.Close()
				rt := []runtime.IRuntime{concrete}[0]
				page, style := richPage(count), richStyle(rt)
				if variant == "outlined and shadowed" {
					style.Outline, style.Shadow = 1, geom.V(1, 1)
				}
				var layout runtime.TextLayout
				frame := func(i int) {
					if variant == "laid out anew" {
						style.Wrap = float32(900 + i%2)
					}
					// The end of a reveal costs the most.
					rt.LayOutText(&layout, page, style)
					rt.DrawLayout(&layout, geom.Vec{}, count-i%50)
					rt.UpdateWindow()
				}
				frame(0)
				frame(1)
				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					frame(i)
				}
			})
		}
	}
}
