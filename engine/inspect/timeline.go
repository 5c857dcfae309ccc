package inspect

import (
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// The speeds are the powers of two from 1/16 to 4.
const normalSpeed = 4

// clock is the inspector's pause and speed. They are applied to the engine only from
// the end of the Frame phase to the start of Draw, so the game never takes them for
// its own pause, nor loses its own speed.
type clock struct {
	paused bool
	speed  int
	// edited means that the world has changed since history last saw it.
	edited bool

	held       bool
	gamePaused bool
	gameSpeed  float64
}

// SetPaused stops or resumes the ticks, for as long as the inspector is open.
// It has no effect while the world is shared online.
func (in *Inspector) SetPaused(paused bool) { in.clock.paused = paused }

func (in *Inspector) togglePause() {
	in.whenPrivate(func() { in.clock.paused = !in.clock.paused })
}

func (c *clock) runNormally() {
	c.paused = false
	c.speed = normalSpeed
}

func (c *clock) factor() float64 { return float64(int(1)<<c.speed) / (1 << normalSpeed) }

func (in *Inspector) holdClock() {
	c, e := &in.clock, in.engine
	c.held = in.open && !e.Shared()
	if c.held {
		c.gamePaused, c.gameSpeed = e.Paused, e.Speed
		e.Paused = e.Paused || c.paused
		e.Speed *= c.factor()
	}
}

// releaseClock undoes holdClock, but for what a tick has changed in between.
func (in *Inspector) releaseClock() {
	c, e := &in.clock, in.engine
	if c.held && c.paused {
		e.Paused = c.gamePaused
	}
	if c.held && e.Speed == c.gameSpeed*c.factor() {
		e.Speed = c.gameSpeed
	}
	c.held = false
}

func (in *Inspector) step() {
	in.whenPrivate(func() {
		in.clock.paused = true
		in.rt.BlockInput(in.claim.ours)
		in.rt.RestoreTickInput()
		in.engine.StepPlayer()
		in.list.wait = 0
	})
}

func (in *Inspector) stepBack() {
	in.whenPrivate(func() {
		in.keepPresent()
		in.seek(in.History.Position() - 1)
		if err := in.History.Err(); err != nil {
			in.notice.show(err.Error(), true)
		}
	})
}

// keepPresent records the world before it is left, unless history has it already.
func (in *Inspector) keepPresent() {
	if in.clock.edited || in.History.Position() == in.History.Len() {
		in.History.Record()
	}
	in.clock.paused = true
	in.clock.edited = false
}

func (in *Inspector) seek(moment int) {
	if moment >= 0 && moment < in.History.Len() && moment != in.History.Position() {
		in.History.Seek(moment)
		// The edits were made to a state that has been left, so they cannot be undone.
		in.editor.forget()
		// The restored instances may be older than a prefab's reload, which the old spawner would not apply again.
		in.spawner = scene.NewSpawner(in.world, in.rt.Assets())
		in.list.wait = 0
	}
}

// scrubTo goes to the moment that is nearest to a number of ticks before the last one.
func (in *Inspector) scrubTo(back float32) {
	in.whenPrivate(func() {
		in.keepPresent()
		h := in.History
		i := h.Len() - 1
		for last := i; i > 0 && float32(2*h.TicksAt(last)-h.TicksAt(i)-h.TicksAt(i-1))/2 < back; {
			i--
		}
		in.seek(i)
	})
}

// scrubber is a slider over the last span ticks, with a notch for each second and a mark at the present.
func (in *Inspector) scrubber(area geom.Rect, at, span float32) {
	u, to := in.ui, at
	u.Place(area)
	if u.Slider("", &to, -span, 0, 1) {
		if !u.Last().Held {
			// A key must reach the next moment, however far that is.
			to = at + (to-at)*float32(in.History.Spacing())
		}
		in.scrubTo(-to)
	}
	x := func(tick float32) float32 {
		return geom.Round(geom.Lerp(area.Max.X-u.Theme.Padding, area.Min.X, -tick/span)) - u.Theme.Border
	}
	for second := float32(1); second*engine.TickRate < span && second < 100; second++ {
		u.Fill(geom.R(x(-second*engine.TickRate), area.Min.Y, u.Theme.Border, area.Size().Y/5), u.Theme.Dim)
	}
	u.Fill(geom.R(x(at)-u.Theme.Border, area.Min.Y, 3*u.Theme.Border, area.Size().Y), u.Theme.FocusText)
}

func (in *Inspector) timeline(area geom.Rect) {
	u, h, c := in.ui, in.History, &in.clock
	u.PushName("timeline")
	u.BeginPanel(area)
	defer u.Pop()
	defer u.EndPanel()
	if in.engine.Shared() {
		u.Row(0, 4)
		u.Text(sharedNotice, u.Next(), runtime.AlignLeft, highlight)
		u.Text(u.Join("tick ", u.Int(int(in.engine.Ticks()))), u.Next(), runtime.AlignRight, u.Theme.Dim)
		return
	}
	if in.isNarrow() {
		u.Row(0, 0, 0, 0) // The track has the next row.
	} else {
		u.Row(2.6, 3, 2.6, 4, 0)
	}
	if in.tool("‹ Back", "One moment back (F6)", false, h.Len() > 0) {
		in.stepBack()
	}
	label := "Pause"
	if c.paused {
		label = "Play"
	}
	if in.tool(label, "F5", c.paused, true) {
		in.togglePause()
	}
	if in.tool("Step ›", "Run one tick (F7)", false, true) {
		in.step()
	}
	if u.Choice("", &c.speed, "1/16×", "1/8×", "1/4×", "1/2×", "1×", "2×", "4×") && u.Last().Held {
		u.Reset()
	}
	if err := h.Err(); err == nil {
		in.timeTrack()
	} else if in.tool("No rewinding. Click for why.", "", false, true) {
		in.notice.show(err.Error(), true)
	}
}

// timeTrack is the rest of the timeline's row: the slider, and where in time the world is.
func (in *Inspector) timeTrack() {
	u, h, c := in.ui, in.History, &in.clock
	now := in.engine.Ticks()
	first, last := now, now
	if h.Len() > 0 {
		first = min(h.TicksAt(0), now)
		last = max(h.TicksAt(h.Len()-1), now)
	}
	track := u.Next()
	caption := track
	track.Max.X -= 7 * u.Theme.RowHeight
	caption.Min.X = track.Max.X
	in.scrubber(track, -float32(last-now), float32(max(last-first, 1)))
	if u.Last().Held {
		c.paused = true
	}
	if s := u.Last(); s.Held && s.Clicked {
		u.Reset()
	}
	u.Tip("Drag to rewind. Play goes on from there.")
	when, color := "now", u.Theme.Dim
	if now < last {
		when = u.Join("−", u.Float(float64(last-now)*engine.TickSeconds, 2), " s")
		color = highlight
	} else if in.engine.Paused {
		when = "game paused"
	}
	u.Text(u.Join(when, "  ·  tick ", u.Int(int(now))), caption, runtime.AlignRight, color)
}
