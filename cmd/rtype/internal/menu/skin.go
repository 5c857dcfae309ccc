package menu

import (
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/cmd/rtype/internal/lettering"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/locale"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/engine/ui/controls"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

const (
	middle      = rules.ScreenWidth / 2
	rowHeight   = 13
	rowPitch    = rowHeight + 1
	scoreDigits = 7
)

var (
	screen = geom.R(0, 0, rules.ScreenWidth, rules.ScreenHeight)

	ink, pale, dim, gold, cyan = lettering.Ink, lettering.Pale, lettering.Dim, lettering.Gold, lettering.Cyan
	bright, quiet              = runtime.RGB(0xfffbe0), runtime.RGB(0x9aadc8)

	quad = []uint32{0, 1, 2, 0, 2, 3}
)

// skin is the look and sound of the menus.
type skin struct {
	rt  runtime.IRuntime
	pen lettering.Pen
	// u draws in the look of menu.theme.json.
	u     *ui.UI
	words *locale.Locale
	said  []string // the result of sayAll
	art   struct {
		logo, ending, empty, filled, monitor, ledge runtime.SpriteID
		badges, medals                              [3]runtime.SpriteID
		cursor                                      clip
	}
	theme   ui.Theme
	samples samples
	// clock is the time of animations, in ticks.
	clock float64
	// noBlinking stops text from blinking.
	noBlinking bool
	corners    [4]runtime.Vertex // of a gradient, kept here so that drawing one allocates nothing
}

// clip is an animation of a sheet.
type clip struct {
	sheet assets.ID[assets.Sheet]
	tag   string
}

// Preload starts to load the menus' files on another core. [Install] waits for them, and reports any failure.
func Preload(rt runtime.IRuntime) {
	go func() { _ = new(skin).load(rt) }()
}

func (s *skin) load(rt runtime.IRuntime) error {
	l := &rules.Loader{Manager: rt.Assets()}
	sprite := func(name string) runtime.SpriteID { return rules.Load[assets.Sprite](l, name) }
	part := func(name string) runtime.SpriteID { return sprite("sprites/menu.json#" + name) }
	s.rt = rt
	s.pen = lettering.Pen{Graphics: rt, Font: rules.Load[assets.Font](l, "fonts/pixel.ttf")}
	a := &s.art
	a.logo = sprite("pictures/logo.png")
	a.ending = sprite("pictures/ending.png")
	a.monitor = part("monitor0")
	a.ledge = part("ledge0")
	a.empty = sprite("sprites/hud.json#empty0")
	a.filled = sprite("sprites/hud.json#filled0")
	for i, digit := range "012" {
		a.badges[i] = part("badge" + string(digit))
		a.medals[i] = part("medal" + string(digit))
	}
	a.cursor = loadClip(l, "menu", "cursor")
	s.samples.load(l)
	if l.Err != nil {
		return l.Err
	}
	var err error
	s.theme, err = ui.LoadTheme(rt.Assets(), "menu.theme.json")
	s.theme.Paint = s.paintMeter
	return err
}

func loadClip(l *rules.Loader, sheet, tag string) clip {
	return clip{rules.Load[assets.Sheet](l, "sprites/"+sheet+".json"), tag}
}

// animate draws a clip, unless a mod has taken it out of its sheet.
func (s *skin) animate(c clip, at geom.Vec) {
	if sheet, ok := assets.Get(s.rt.Assets(), c.sheet); ok && sheet.Tag(c.tag) != nil {
		frame, _ := sheet.Tag(c.tag).At(time.Duration(s.clock) * time.Second / engine.TickRate)
		s.rt.DrawSprite(sheet.Sprites[frame], at.Round())
	}
}

func (s *skin) play(sound runtime.SoundID) { s.rt.PlaySound(sound) }

func (s *skin) blinkOn() bool { return s.noBlinking || int(s.clock)%60 < 44 }

// paintMeter draws a slider like the console's meters. It leaves out all other boxes that the theme has no art for.
func (s *skin) paintMeter(part ui.Part, area geom.Rect, _ ui.State) bool {
	switch part {
	case ui.PartField:
		s.cells(s.art.empty, area.Grow(-1))
	case ui.PartFill:
		s.cells(s.art.filled, area)
	default:
	}
	return true
}

// cells draws a meter like the console's.
func (s *skin) cells(cell runtime.SpriteID, area geom.Rect) {
	for x := area.Min.X + 3; x < area.Max.X; x += 5 {
		s.rt.DrawSprite(cell, geom.V(x, area.Center().Y).Round())
	}
}

// well draws a sunken tray for a picture or a value.
func (s *skin) well(area geom.Rect) { s.u.Box(ui.PartSlot, area, ui.State{}) }

// highlight draws the bar that lies behind a chosen line.
func (s *skin) highlight(area geom.Rect) { s.u.Box(ui.PartRow, area, ui.State{Focused: true}) }

// shade darkens all that has been drawn.
func (s *skin) shade(opacity float32) { s.rt.FillRectangle(screen, ink.Fade(opacity)) }

func (s *skin) gradient(area geom.Rect, upper, lower runtime.Color) {
	s.corners = [...]runtime.Vertex{
		{Position: area.Min, Tint: upper.Tint()}, {Position: geom.V(area.Max.X, area.Min.Y), Tint: upper.Tint()},
		{Position: area.Max, Tint: lower.Tint()}, {Position: geom.V(area.Min.X, area.Max.Y), Tint: lower.Tint()},
	}
	s.rt.DrawTriangles(0, s.corners[:], quad)
}

// panel draws a framed pane of dark glass, with the words for a key, unless that is empty, on a plate astride its top.
func (s *skin) panel(area geom.Rect, heading string) { s.titledPanel(area, s.say(heading)) }

func (s *skin) titledPanel(area geom.Rect, heading string) {
	s.gradient(area.Grow(-4), runtime.RGB(0x1c1840).Fade(0.95), runtime.RGB(0x0c0a1d).Fade(0.9))
	s.u.Box(ui.PartPanel, area, ui.State{})
	if heading != "" {
		width := s.pen.Width(heading, 2)
		top := geom.V(area.Center().X, area.Min.Y+3)
		s.u.Box(ui.PartHeading, geom.Around(top, geom.V(width+66, 26)), ui.State{})
		s.pen.Headline(heading, top.X+1, top.Y-7, 2, lettering.Ember)
	}
}

// maxLabelWidth is the most pixels that the name of a key or button may take, in a cell of the options or on a key cap.
const maxLabelWidth = 70

// label returns a name for a binding that is no wider than maxLabelWidth.
func (s *skin) label(b engine.Binding) string {
	return s.pen.Shorten(controls.Label(s.rt, b), maxLabelWidth)
}

// capHeight is that of a key cap, whose text is capDrop below its top.
const capHeight, capDrop = 15, 3

// stars streams a few stars through an area.
func (s *skin) stars(area geom.Rect, time int) {
	size := area.Size()
	for i := range int(size.X * size.Y / 800) {
		x := (time*(1+i%2) + 37*i + int(area.Min.X)) % int(size.X)
		y := (23*i + int(area.Min.X)) % int(size.Y)
		s.rt.FillRectangle(geom.R(area.Max.X-float32(x), area.Min.Y+float32(y), float32(1+2*(i%2)), 1), dim)
	}
}

// rule draws a groove across a panel.
func (s *skin) rule(left, right, y float32) {
	s.rt.FillRectangle(geom.R(left, y, right-left, 1), ink)
	s.rt.FillRectangle(geom.R(left, y+1, right-left, 1), runtime.RGB(0x2b3150))
}
