package inspect

import (
	"slices"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

const viewSystemName = "inspect view"

// stage is the area that shows the game, in which entities are picked and dragged.
type stage struct {
	sprites *sprite.System
	shapeQueries
	unseen *ecs.Query1[geom.Transform]
	// views holds the cameras that this frame was drawn with, and view is the one that the pointer was last over.
	views []stageView
	view  stageView
	// spriteView is the camera that the sprites of the view in progress were drawn under, if fromSprites is set.
	spriteView  geom.Matrix
	fromSprites bool
	shapes      bool

	holding  bool
	dragging bool
	// grab leads from the pointer to the entity, in the world; grabbedAt is in the window.
	grab, grabbedAt geom.Vec
	// beneath is what a press selects if it turns out to be a click.
	beneath ecs.Entity
	// carried names the prefab that is being dragged out of its list.
	carried string
}

// stageView is a camera of the game's, and the part of the picture that it fills.
type stageView struct {
	matrix geom.Matrix
	pane   geom.Rect
}

func (s *stage) init(w *ecs.World) {
	s.view.matrix = geom.Identity()
	s.shapeQueries = newShapeQueries(w)
	s.unseen = ecs.NewQuery1[geom.Transform](w, ecs.Without[sprite.Sprite]())
}

func (in *Inspector) noteSpriteView() {
	if in.open {
		in.stage.spriteView = in.rt.View()
		in.stage.fromSprites = true
	}
}

// noteLastView runs at the end of each view. Its camera is that of its sprites, or else the last that the game set.
func (in *Inspector) noteLastView() {
	s := &in.stage
	view := stageView{in.rt.View(), in.rt.Pane()}
	if s.fromSprites {
		view.matrix = s.spriteView
	}
	s.fromSprites = false
	s.views = append(s.views, view)
}

// chooseView picks the view to point in: the topmost under the pointer, unless something is being dragged in another.
func (in *Inspector) chooseView() {
	s := &in.stage
	if len(s.views) == 0 {
		return
	}
	if len(s.views) == 1 {
		s.views[0].pane = geom.Rect{Max: geom.FromPoint(in.rt.LogicalSize())}
	}
	chosen := max(slices.IndexFunc(s.views, func(v stageView) bool { return v.pane == s.view.pane }), 0)
	for i, view := range s.views {
		if !s.holding && view.pane.Contains(in.rt.MousePosition()) {
			chosen = i
		}
	}
	s.view = s.views[chosen]
}

func (in *Inspector) toWindow() geom.Matrix { return in.stage.view.matrix.Then(in.rt.Viewport()) }

func (in *Inspector) toWorld() geom.Matrix {
	inverse, _ := in.stage.view.matrix.Invert()
	return inverse
}

// picture returns the part of the picture that the chosen view fills.
func (in *Inspector) picture() geom.Rect { return in.stage.view.pane }

func (in *Inspector) viewCenter() geom.Vec { return in.toWorld().Apply(in.picture().Center()).Round() }

func (in *Inspector) pointerInWorld() geom.Vec { return in.toWorld().Apply(in.rt.MousePosition()) }

// overStage reports whether the pointer is on the picture, and not on a panel that has been drawn in this frame.
func (in *Inspector) overStage() bool {
	return in.picture().Contains(in.rt.MousePosition()) && !in.ui.Covers(in.ui.Pointer()) && !in.dialog.isOpen()
}

// maxPile is how far down through overlapping sprites a click reaches.
const maxPile = 8

// pile returns what is under the pointer, topmost first.
func (in *Inspector) pile() (pile []ecs.Entity) {
	point := in.pointerInWorld()
	for in.stage.sprites != nil && len(pile) < maxPile {
		e := in.stage.sprites.Pick(point)
		if e.IsZero() {
			break
		}
		// Hiding it for a moment uncovers the next.
		ecs.Get[sprite.Sprite](in.world, e).Hidden = true
		pile = append(pile, e)
	}
	for _, e := range pile {
		ecs.Get[sprite.Sprite](in.world, e).Hidden = false
	}
	if e := in.pickUnseen(point); !e.IsZero() && !slices.Contains(pile, e) {
		pile = append(pile, e)
	}
	return pile
}

// pickUnseen finds an entity by its collider or body, or else, if it has no sprite, by its position.
func (in *Inspector) pickUnseen(point geom.Vec) (found ecs.Entity) {
	s := &in.stage
	for placed := range s.placedShapes() {
		if _, ok := collide.Overlap(collide.Shape{}, point, placed.shape, placed.at); ok {
			found = placed.entity
		}
	}
	if !found.IsZero() {
		return found
	}
	nearest := in.ui.Theme.RowHeight / 2 / in.toWindow().X.Len()
	for e, row := range s.unseen.All() {
		if distance := row.Get().Position.Sub(point).Len(); distance < nearest {
			found, nearest = e, distance
		}
	}
	return found
}

// pointAtStage selects what is clicked, and moves what is dragged.
func (in *Inspector) pointAtStage() {
	u, s := in.ui, &in.stage
	if s.carried != "" {
		at := u.Pointer()
		label := geom.R(at.X+u.Theme.Padding, at.Y, u.Width(s.carried)+2*u.Theme.Padding, u.Theme.RowHeight)
		u.Box(ui.PartPanel, label, ui.State{})
		u.Text(s.carried, label, runtime.AlignLeft, highlight)
		s.carried = ""
	}
	if u.PointerPressed() && in.overStage() {
		in.press()
	}
	if s.holding && !s.dragging && in.rt.MouseWentUp(input.MouseLeft) && !s.beneath.IsZero() {
		in.Select(s.beneath)
	}
	at := ecs.Get[geom.Transform](in.world, in.selection.entity)
	s.holding = s.holding && at != nil && in.rt.IsMouseHeld(input.MouseLeft)
	s.dragging = s.holding && (s.dragging || u.Pointer().Sub(s.grabbedAt).Len() > u.Theme.Padding/2)
	if s.dragging {
		to := in.pointerInWorld().Add(s.grab)
		if in.held(input.KeyShiftLeft, input.KeyShiftRight) {
			to = to.Round()
		}
		if to != at.Position {
			in.moveSelected(to)
		}
	}
}

// press takes hold of the selected entity if that is under the pointer, and otherwise of the topmost.
func (in *Inspector) press() {
	s, pile := &in.stage, in.pile()
	var e ecs.Entity
	s.beneath = e
	if i := slices.Index(pile, in.selection.entity); i >= 0 && in.form.pick == nil {
		e = pile[i]
		s.beneath = pile[(i+1)%len(pile)]
	} else if len(pile) > 0 {
		e = pile[0]
	}
	s.holding = in.form.pick == nil && !e.IsZero()
	in.choose(e)
	if s.holding {
		s.grab = ecs.Get[geom.Transform](in.world, e).Position.Sub(in.pointerInWorld())
		s.grabbedAt = in.ui.Pointer()
	}
}

func (in *Inspector) moveSelected(to geom.Vec) {
	e := in.selection.entity
	in.do(func() error { return in.editor.move(e, to) })
}

// drawStage marks each view of the picture, under the panels.
func (in *Inspector) drawStage() {
	s := &in.stage
	in.chooseView()
	chosen := s.view
	for _, view := range s.views {
		s.view = view
		in.markView()
	}
	s.view = chosen
	s.views = s.views[:0]
}

func (in *Inspector) markView() {
	in.rt.PushState()
	defer in.rt.PopState()
	in.rt.SetClip(in.rt.Viewport().ApplyRect(in.picture()))
	if in.stage.shapes {
		in.drawShapes()
	}
	e := in.selection.entity
	at := ecs.Get[geom.Transform](in.world, e)
	if at == nil {
		return
	}
	shown, thickness := *at, in.ui.Theme.Border
	if sprites := in.stage.sprites; sprites != nil {
		shown, _ = sprites.Shown(e, in.engine.Alpha())
	}
	toWindow := in.toWindow()
	center, arm := toWindow.Apply(shown.Position), in.ui.Theme.Padding
	// A dark line under the bright one shows on any picture.
	for _, pen := range [...]pen{{3 * thickness, runtime.RGB(0).Fade(0.6)}, {thickness, highlight}} {
		if look := ecs.Get[sprite.Sprite](in.world, e); look != nil && loaded(in, look.Sprite) != nil {
			bounds := look.Bounds(in.rt.SpriteBounds(look.Sprite))
			in.outline(collide.Shape{Size: bounds.Size()}, bounds.Center(), shown.Matrix().Then(toWindow), pen)
		}
		in.rt.DrawLine(center.Sub(geom.V(arm, 0)), center.Add(geom.V(arm, 0)), pen.thickness, pen.color)
		in.rt.DrawLine(center.Sub(geom.V(0, arm)), center.Add(geom.V(0, arm)), pen.thickness, pen.color)
	}
}
