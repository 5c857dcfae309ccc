package inspect

import (
	"encoding/hex"
	"image/color"
	"reflect"

	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// colorOf returns the channels of v as its text has them, if it is a colour.
func colorOf(v reflect.Value) (runtime.Color, bool) {
	switch c := v.Addr().Interface().(type) {
	case *runtime.Color:
		return *c, true
	case *runtime.Tint:
		return c.Color(), true
	case *color.NRGBA:
		return runtime.Color(*c), true
	case *color.RGBA:
		return runtime.Color(*c), true
	}
	return runtime.Color{}, false
}

// hexOf returns "#rrggbbaa", until the next frame.
func (in *Inspector) hexOf(c runtime.Color) string {
	var digits [8]byte
	hex.Encode(digits[:], []byte{c.R, c.G, c.B, c.A})
	return in.ui.Join("#", string(digits[:]))
}

func (in *Inspector) colorRow(label string, c runtime.Color, t *objectio.Type, v reflect.Value) {
	u := in.ui
	u.Split(u.Labeled(label), 2, 0)
	swatch, open := u.Next(), in.isUnfolded(false)
	u.Place(swatch)
	if u.Tab("", open) {
		in.setUnfolded(!open)
	}
	u.Tip("Show the channels")
	in.chequer(swatch.Grow(-u.Theme.Gap))
	u.Fill(swatch.Grow(-u.Theme.Gap), c)
	u.Place(geom.Rect{Min: geom.V(swatch.Max.X+u.Theme.Gap, swatch.Min.Y), Max: geom.V(u.Rest().Max.X, swatch.Max.Y)})
	if text, ok := u.Entry("", in.hexOf(c)); ok {
		in.setter(t, v)(leaf(objectio.String, text))
	}
	if !open {
		return
	}
	channels, changed := [...]uint8{c.R, c.G, c.B, c.A}, false
	for i, name := range [...]string{"   Red", "   Green", "   Blue", "   Alpha"} {
		if x := float32(channels[i]); u.Slider(name, &x, 0, 255, 1) {
			channels[i] = uint8(x)
			changed = true
		}
	}
	if changed {
		in.setter(t, v)(leaf(objectio.String, "#"+hex.EncodeToString(channels[:])))
	}
}

// chequer draws the pattern that shows through what is transparent.
func (in *Inspector) chequer(area geom.Rect) {
	u := in.ui
	if !u.Visible(area) {
		return
	}
	u.Fill(area, runtime.RGB(0x262b38))
	side := geom.Round(u.Theme.RowHeight * 0.4)
	for row, y := 0, area.Min.Y; y < area.Max.Y; row, y = row+1, y+side {
		for x := area.Min.X + side*float32(row%2); x < area.Max.X; x += 2 * side {
			u.Fill(geom.R(x, y, side, side).Intersect(area), runtime.RGB(0x333a4b))
		}
	}
}
