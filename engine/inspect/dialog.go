package inspect

import (
	"slices"
	"strings"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

// dialog asks for one of a list, or for a name. The other panels wait for it.
type dialog struct {
	title, current string
	options        []string
	previews       map[string]assets.Ref
	// anyText, if set, is the label of a button that takes whatever has been typed.
	anyText string
	choose  func(string)

	search search
	shown  []string
	near   geom.Vec
	frames int
}

func (d *dialog) isOpen() bool { return d.choose != nil }

func (in *Inspector) ask(d dialog) {
	d.title, d.current = strings.Clone(d.title), strings.Clone(d.current)
	d.shown = slices.Clone(d.options)
	d.near = in.ui.Pointer()
	if !in.rt.MouseWentUp(input.MouseLeft) {
		d.near = in.screen().Size().Mul(geom.V(0.6, 0.25))
	}
	in.later = append(in.later, func() { in.dialog = d })
}

func (in *Inspector) dialogPanel(within geom.Rect) {
	u, d, t := in.ui, &in.dialog, &in.ui.Theme
	if !d.isOpen() {
		return
	}
	size := in.fit(geom.R(0, 0, min(15*t.RowHeight, within.Size().X), within.Size().Y), 2+min(len(d.options), 12)).Size()
	corner := geom.Rect{Min: within.Min, Max: within.Max.Sub(size)}.Clamp(d.near.Sub(geom.V(size.X*0.8, 0))).Round()
	area := geom.Rect{Min: corner, Max: corner.Add(size)}
	u.Fill(in.screen(), t.Field.Fade(0.4))
	u.Fill(area, t.Field)
	u.PushName("dialog")
	u.BeginPanel(area)
	u.Heading(d.title)
	hint, answer, show := "Search", "", -1
	if d.anyText != "" {
		hint = "Search, or type a file's name"
		u.Row(0, 3.2)
	}
	d.frames++
	if d.frames == 1 {
		u.FocusNext()
		show = slices.Index(d.options, d.current)
	}
	if in.searchField(&d.search, hint) {
		d.shown = slices.DeleteFunc(slices.Clone(d.options), func(option string) bool { return !d.search.matches(option) })
	}
	entered := d.frames > 1 && u.Last().Focused && (in.rt.KeyWentDown(input.KeyEnter) || in.rt.KeyWentDown(input.KeyNumpadEnter))
	if d.anyText != "" && (u.Button(d.anyText) || entered && len(d.shown) == 0) {
		answer = strings.TrimSpace(d.search.text)
	} else if entered && len(d.shown) > 0 && d.search.text != "" {
		// An exact name wins over the longer ones that contain it.
		answer = d.shown[max(slices.IndexFunc(d.shown, func(s string) bool { return strings.EqualFold(s, d.search.text) }), 0)]
	}
	first, end := u.BeginList("options", u.Rest(), len(d.shown), show)
	for i := first; i < end; i++ {
		u.Push(i)
		if option := d.shown[i]; in.previewItem(d.previews[option], d.previews != nil, option, "", option == d.current) {
			answer = option
		}
		u.Pop()
	}
	u.EndScroll()
	u.EndPanel()
	u.Pop()
	cancelled := in.rt.KeyWentDown(input.KeyEscape) || u.Pressed(ui.Back) || u.PointerPressed() && !area.Contains(u.Pointer())
	if answer != "" || cancelled {
		choose := d.choose
		*d = dialog{}
		u.Reset()
		if answer != "" {
			choose(answer)
		}
	}
}
