package inspect

import (
	"cmp"
	"path"
	"slices"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// resourceFrames is how many frames pass between looks at the manager.
const resourceFrames = 60

type resourceList struct {
	search     search
	all, shown []assets.Resource
	total      int
	wait       int
	// name and size are those of the selected one.
	name string
	size int
}

func (in *Inspector) resourcePanel(area geom.Rect) {
	u, l := in.ui, &in.resources
	l.wait--
	changed := l.wait < 0
	if changed {
		l.all = in.editor.manager.Resources()
		l.total = 0
		l.wait = resourceFrames
		for i, r := range l.all {
			l.all[i].Name = in.editor.resourceName(r.ID)
			l.total += r.Bytes
		}
		slices.SortFunc(l.all, func(a, b assets.Resource) int { return cmp.Or(b.Bytes-a.Bytes, cmp.Compare(a.Name, b.Name)) })
	}
	area.Max.X += 2 * u.Theme.RowHeight
	u.BeginPanel(in.fit(area, 2+len(l.all)))
	if in.searchField(&l.search, "Name or type") || changed {
		l.shown = slices.DeleteFunc(slices.Clone(l.all), func(r assets.Resource) bool { return !l.search.matches(r.Name, r.ID.Type().Name()) })
	}
	in.fact(u.Join(u.Int(len(l.all)), " loaded, largest first"), in.bytes(l.total))
	first, end := u.BeginList("resources", u.Rest(), len(l.shown), -1)
	for _, r := range l.shown[first:end] {
		u.Push(r.ID.Index())
		if in.previewItem(r.ID, true, path.Base(r.Name), in.bytes(r.Bytes), r.ID == in.selection.resource) || u.Last().Focused && u.FocusMoved() {
			in.selection = selection{resource: r.ID}
			l.name = r.Name
			l.size = r.Bytes
		}
		u.Pop()
	}
	u.EndScroll()
	u.EndPanel()
}

// previewItem is a list item that may have a thumbnail in front.
func (in *Inspector) previewItem(id assets.Ref, thumbnail bool, label, detail string, selected bool) bool {
	u := in.ui
	if thumbnail {
		u.Row(1, 0)
		if area := u.Next(); id != nil && u.Visible(area) && in.preview(id, area) == (geom.Vec{}) {
			u.Text(symbolOf(id), area, runtime.AlignCenter, u.Theme.Dim)
		}
	}
	return u.Item(label, detail, selected)
}

// symbolOf stands in for the thumbnail of what is not a picture.
func symbolOf(id assets.Ref) string {
	switch id.(type) {
	case runtime.SoundID:
		return "♪"
	case runtime.MusicID:
		return "♫"
	case runtime.FontID:
		return "A"
	}
	return "≡"
}

func loaded[T any](in *Inspector, id assets.ID[T]) *T {
	value, _ := assets.Get(in.editor.manager, id)
	return value
}

// preview draws a resource that is a picture to fit area, and returns its size; or else zero.
func (in *Inspector) preview(id assets.Ref, area geom.Rect) geom.Vec {
	place := func(bounds geom.Rect) geom.Transform {
		scale := min(area.Size().X/bounds.Size().X, area.Size().Y/bounds.Size().Y)
		if scale > 1 {
			scale = geom.Floor(scale)
		}
		in.chequer(area)
		at := area.Center().Sub(bounds.Center().Scale(scale)).Round()
		return geom.AtPoint(at).Scaled(scale)
	}
	switch id := id.(type) {
	case runtime.TextureID:
		if loaded(in, id) != nil {
			size := geom.FromPoint(in.rt.TextureSize(id))
			in.rt.DrawTexture(id, place(geom.Rect{Max: size}), 0)
			return size
		}
	case runtime.SpriteID:
		if loaded(in, id) != nil {
			bounds := in.rt.SpriteBounds(id)
			in.rt.DrawSpriteAs(runtime.Look{Sprite: id}, place(bounds))
			return bounds.Size()
		}
	case assets.ID[assets.Sheet]:
		if sheet := loaded(in, id); sheet != nil && len(sheet.Sprites) > 0 {
			const framesEach = 8
			return in.preview(sheet.Sprites[in.stats.frames/framesEach%len(sheet.Sprites)], area)
		}
	}
	return geom.Vec{}
}

func (in *Inspector) resourceForm(id assets.Ref) {
	u := in.ui
	in.fact("Type", id.Type().Name())
	in.fact("Memory", in.bytes(in.resources.size))
	switch id := id.(type) {
	case runtime.TextureID, runtime.SpriteID, assets.ID[assets.Sheet]:
		size := in.preview(id, u.Space(10*u.Theme.RowHeight))
		in.fact("Pixels", u.Join(u.Int(int(size.X)), " × ", u.Int(int(size.Y))))
	case runtime.FontID:
		if font := loaded(in, id); font != nil {
			area := u.Space(4 * u.Theme.RowHeight).Grow(-u.Theme.Padding)
			style := runtime.TextStyle{Font: id, Size: 16 * u.Theme.Border, Wrap: area.Size().X}
			in.rt.DrawText("Sphinx of black quartz, judge my vow. 0123456789", area.Min, style)
		}
	case runtime.SoundID:
		if sound := loaded(in, id); sound != nil && in.listenRow(sound.Duration()) {
			in.rt.PlaySound(id)
		}
	case runtime.MusicID:
		if music := loaded(in, id); music != nil && in.listenRow(music.Duration()) {
			in.rt.PlayMusic(id, true)
		}
	}
}

func (in *Inspector) listenRow(length time.Duration) bool {
	in.fact("Length", in.ui.Join(in.ui.Float(length.Seconds(), 2), " s"))
	return in.ui.Button("Listen")
}
