package menu

import (
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/cmd/rtype/internal/lettering"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/ui"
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
	art struct {
		logo, ending, frame, plate, bar, tab, well, key, button, empty, filled runtime.SpriteID
		chosen, off, on, monitor, ledge                                        runtime.SpriteID
		badges, medals                                                         [3]runtime.SpriteID
		cursor                                                                 clip
	}
	samples samples
	sounds  struct{ move, accept, back runtime.SoundID }
	// clock is the time of animations, in ticks.
	clock float64
	// noBlinking stops text from blinking.
	noBlinking bool
	// inTextField says that the widget in progress is a text field, and not a slider.
	inTextField bool
	// overhang is how far the highlight of the row in progress reaches past its widget.
	overhang float32
	corners  [4]runtime.Vertex // of a gradient, kept here so that drawing one allocates nothing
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
	sound := func(name string) runtime.SoundID { return rules.Load[assets.Sound](l, "sounds/menu-"+name+".wav") }
	s.rt = rt
	s.pen = lettering.Pen{Graphics: rt, Font: rules.Load[assets.Font](l, "fonts/pixel.ttf")}
	a := &s.art
	a.logo = sprite("pictures/logo.png")
	a.ending = sprite("pictures/ending.png")
	a.frame = part("frame0")
	a.plate = part("plate0")
	a.bar = part("bar0")
	a.tab = part("tab0")
	a.well = part("well0")
	a.key = part("key0")
	a.button = part("button0")
	a.chosen = part("chosen0")
	a.off = part("off0")
	a.on = part("on0")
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
	s.sounds.move = sound("move")
	s.sounds.accept = sound("accept")
	s.sounds.back = sound("back")
	return l.Err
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

func (s *skin) theme() ui.Theme {
	t := ui.PixelTheme(s.pen.Font, lettering.FontSize)
	t.RowHeight = rowHeight
	t.Padding = 9
	t.LabelShare = 0.5
	t.TextDrop = 0.5
	t.Text = quiet
	t.FocusText = bright
	t.Dim = dim
	t.Accent = gold
	t.Paint = s.paint
	return t
}

func (s *skin) color(focused bool) runtime.Color {
	if focused {
		return bright
	}
	return quiet
}

func (s *skin) paint(part ui.Part, area geom.Rect, state ui.State) bool {
	switch {
	case part == ui.PartField && s.inTextField:
		s.stretch(s.art.well, area)
		if state.Focused {
			s.rt.DrawRectangle(area, 1, gold)
		}
	case part == ui.PartField:
		s.cells(s.art.empty, area.Grow(-1))
	case part == ui.PartFill:
		s.cells(s.art.filled, area)
	case state.Focused:
		area.Max.X += s.overhang
		s.stretch(s.art.bar, area)
		if part == ui.PartButton {
			s.animate(s.art.cursor, geom.V(area.Min.X+17, area.Center().Y-0.5))
		}
	}
	return true
}

// cells draws a meter like the console's.
func (s *skin) cells(cell runtime.SpriteID, area geom.Rect) {
	for x := area.Min.X + 3; x < area.Max.X; x += 5 {
		s.rt.DrawSprite(cell, geom.V(x, area.Center().Y).Round())
	}
}

// stretch covers an area with a sprite, of which only the middle third grows.
func (s *skin) stretch(sprite runtime.SpriteID, area geom.Rect) {
	size := s.rt.SpriteBounds(sprite).Size()
	cuts := func(from, to, length float32) (source, target [4]float32) {
		end := geom.Floor(length / 3)
		return [...]float32{0, end, length - end, length}, [...]float32{from, from + end, to - end, to}
	}
	sx, tx := cuts(area.Min.X, area.Max.X, size.X)
	sy, ty := cuts(area.Min.Y, area.Max.Y, size.Y)
	for i := range 9 {
		x, y := i%3, i/3
		from := geom.R(sx[x], sy[y], sx[x+1]-sx[x], sy[y+1]-sy[y])
		if to := geom.R(tx[x], ty[y], tx[x+1]-tx[x], ty[y+1]-ty[y]); !to.Empty() && !from.Empty() {
			look := runtime.Look{Sprite: sprite, Centered: true, Source: runtime.Region{
				X: uint16(from.Min.X), Y: uint16(from.Min.Y), Width: uint16(from.Size().X), Height: uint16(from.Size().Y),
			}}
			s.rt.DrawSpriteAs(look, geom.Transform{Position: to.Center(), Scale: geom.V(to.Size().X/from.Size().X, to.Size().Y/from.Size().Y)})
		}
	}
}

// shade darkens all that has been drawn.
func (s *skin) shade(opacity float32) { s.rt.FillRectangle(screen, ink.Fade(opacity)) }

func (s *skin) gradient(area geom.Rect, upper, lower runtime.Color) {
	s.corners = [...]runtime.Vertex{
		{Position: area.Min, Tint: upper.Tint()}, {Position: geom.V(area.Max.X, area.Min.Y), Tint: upper.Tint()},
		{Position: area.Max, Tint: lower.Tint()}, {Position: geom.V(area.Min.X, area.Max.Y), Tint: lower.Tint()},
	}
	s.rt.DrawTriangles(0, s.corners[:], quad)
}

// panel draws a framed pane of dark glass, with its heading, if it has one, on a plate astride its top.
func (s *skin) panel(area geom.Rect, heading string) {
	s.gradient(area.Grow(-4), runtime.RGB(0x1c1840).Fade(0.95), runtime.RGB(0x0c0a1d).Fade(0.9))
	s.stretch(s.art.frame, area)
	if heading != "" {
		width := s.pen.Width(heading, 2)
		top := geom.V(area.Center().X, area.Min.Y+3)
		s.stretch(s.art.plate, geom.Around(top, geom.V(width+66, 26)))
		s.pen.Headline(heading, top.X+1, top.Y-7, 2, lettering.Ember)
	}
}

// capWidth returns the width of the cap of a key or button.
func (s *skin) capWidth(label string) float32 { return max(s.pen.Width(label, 1)+9, 15) }

// keyCap draws a key, or a gamepad's button, from its left edge. It returns its right edge.
func (s *skin) keyCap(label string, pad bool, x, y float32) float32 {
	sprite, width := s.art.key, s.capWidth(label)
	if pad {
		sprite = s.art.button
	}
	s.stretch(sprite, geom.R(x, y-3, width, 15))
	s.pen.Left(label, x+geom.Floor((width-s.pen.Width(label, 1)+1)/2), y, bright)
	return x + width
}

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
