package dialogue

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/engine/sequence"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
)

// captionRows is the width at which a caption wraps, in row heights.
const captionRows = 14

// drawCaptions draws what belongs over entities, in each view that shows them.
func (b *Box) drawCaptions() {
	b.UI.BeginStill(geom.Rect{})
	defer b.UI.End()
	cameras := camera.SystemOf(b.engine.World)
	if cameras == nil {
		screen := b.engine.Runtime.VisibleArea()
		b.drawCaptionsIn(screen, geom.Identity())
		return
	}
	for _, shot := range cameras.Shots() {
		if !shot.Inset {
			b.drawCaptionsIn(shot.Pane, shot.Matrix())
		}
	}
}

func (b *Box) drawCaptionsIn(pane geom.Rect, toPicture geom.Matrix) {
	above := func(e ecs.Entity) (geom.Vec, bool) {
		at := ecs.Get[geom.Transform](b.engine.World, e)
		if at == nil {
			return geom.Vec{}, false
		}
		foot := toPicture.Apply(at.Position)
		return foot.Sub(geom.V(0, b.CaptionHeight)).Round(), pane.Contains(foot)
	}
	local := b.engine.LocalPlayers()
	for e, row := range b.runners.All() {
		r := row.Get()
		if !r.Background || r.State != sequence.Speaking || r.Players != 0 && r.Players&local == 0 {
			continue
		}
		line, speaking := b.sequences.Line(e)
		if foot, seen := above(e); seen && speaking {
			b.drawCaption(b.words(line.Text), foot, pane)
		}
	}
	for player := range local.All() {
		if point, seen := above(b.sequences.Usable(player)); seen {
			const bobTicks = 20
			point.Y -= float32(b.engine.Ticks() / bobTicks % 2)
			b.UI.Arrow(point, ui.Down, b.UI.Theme.Accent)
		}
	}
}

// drawCaption draws words in a tooltip's box, which stands on foot but stays within the pane.
func (b *Box) drawCaption(words string, foot geom.Vec, pane geom.Rect) {
	u, t, rt := b.UI, &b.UI.Theme, b.engine.Runtime
	margin := geom.V(t.Padding, t.Gap)
	style := u.ParagraphStyle(ui.PartTooltip, min(captionRows*t.RowHeight, pane.Size().X-2*margin.X))
	style.Markup = true
	rt.LayOutText(&b.caption, words, style)
	text := b.caption.Bounds()
	half := text.Size().Scale(0.5).Add(margin)
	inside := geom.Rect{Min: pane.Min.Add(half), Max: pane.Max.Sub(half)}
	corner := inside.Clamp(foot.Sub(geom.V(0, half.Y))).Sub(half).Round()
	u.Box(ui.PartTooltip, geom.Rect{Min: corner, Max: corner.Add(half.Scale(2)).Round()}, ui.State{})
	rt.DrawLayout(&b.caption, corner.Add(margin).Sub(text.Min).Add(geom.V(0, t.TextDrop)).Round(), b.caption.Len())
}
