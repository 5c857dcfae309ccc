package sound

import (
	"cmp"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/geom"
)

const (
	// nearShare is the share of a sound's reach within which it is at its full volume.
	nearShare = 0.25
	// widestPan is the pan at the picture's edge. A sound that is all in one ear tires it.
	widestPan = 0.8
)

// ears are the views from which the world is heard.
type ears struct {
	views []view
	// width is that of the picture, in pixels.
	width float32
}

type view struct {
	// toPicture maps the world to the picture, of which the view covers pane.
	toPicture geom.Matrix
	pane      geom.Rect
	// center and diagonal are in the world.
	center   geom.Vec
	diagonal float32
}

// find takes the views that were last drawn, but for insets. With no camera the picture is the world.
func (e *ears) find(of *engine.Engine) {
	size := of.Runtime.LogicalSize()
	whole := geom.Rect{Max: geom.FromPoint(size)}
	e.width = float32(size.X)
	e.views = e.views[:0]
	cameras := camera.SystemOf(of.World)
	if cameras == nil {
		e.add(camera.Shot{Pane: whole}, whole.Center())
		return
	}
	for _, shot := range cameras.Shots() {
		if !shot.Inset {
			e.add(shot, shot.Camera.Center)
		}
	}
	if len(e.views) == 0 {
		e.add(camera.Shot{Pane: whole, Camera: cameras.Camera.Camera}, cameras.Camera.Center)
	}
}

func (e *ears) add(shot camera.Shot, center geom.Vec) {
	shot.Camera.Center = center
	diagonal := shot.Pane.Size().Len() / cmp.Or(geom.Abs(shot.Camera.Zoom), 1)
	e.views = append(e.views, view{toPicture: shot.Matrix(), pane: shot.Pane, center: center, diagonal: diagonal})
}

// hear returns the volume and pan of a sound at a position. It is as loud as in
// the nearest view, and its pan is between those of all the views that it reaches.
func (e *ears) hear(position geom.Vec, reach float32) (volume, pan float32) {
	var total float32
	for _, v := range e.views {
		far := cmp.Or(reach, v.diagonal)
		nearness := geom.Clamp((far-position.Sub(v.center).Len())/(far*(1-nearShare)), 0, 1)
		if !(nearness > 0) {
			continue
		}
		level := geom.Mul(nearness, nearness)
		x := v.pane.Clamp(v.toPicture.Apply(position)).X
		volume = max(volume, level)
		total += level
		pan += geom.Mul(level, geom.Mul(x, 2/e.width)-1)
	}
	if total == 0 {
		return 0, 0
	}
	return volume, widestPan * pan / total
}
