package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// flash is the colours of an enemy that is hit.
var flash = px.Ramp{px.Fire[4], px.Fire[5], px.Fire[6], px.White, px.White}

func loop(name string, frames, millis int, draw func(t float64) *px.Canvas) px.Clip {
	return px.Clip{Name: name, Millis: millis, Frames: px.Frames(frames, draw)}
}

// hit returns the clip that shows while an enemy flashes, which is too brief to need more than a frame.
func hit(frame *px.Canvas) px.Clip { return px.Still("hit", frame.Recolored(flash)) }

// enemySheet returns a loop named "idle", and under "hit" the same frames as they flash.
func enemySheet(frames, millis int, draw func(t float64) *px.Canvas) px.Sheet {
	return withFlash(loop("idle", frames, millis, draw), "hit")
}

func withFlash(clip px.Clip, name string) px.Sheet {
	hit := px.Clip{Name: name, Millis: clip.Millis}
	for _, frame := range clip.Frames {
		hit.Frames = append(hit.Frames, frame.Recolored(flash))
	}
	return px.Sheet{clip, hit}
}

// poses returns the tags "idle", "hit", "warn" and "strike" of a machine that is drawn with a heat from 0 to 1.
func poses(draw func(heat float64) *px.Canvas) px.Sheet {
	return append(withFlash(px.Still("idle", draw(0)), "hit"),
		px.Clip{Name: "warn", Millis: 70, Frames: []*px.Canvas{draw(0.5), draw(0.75)}}, px.Still("strike", draw(1)))
}

// hazardSheet returns the three tags of something that is drawn with a power of 0 at rest, 0.5 as it warns and 1 as it strikes.
func hazardSheet(draw func(t, power float64) *px.Canvas) px.Sheet {
	clip := func(name string, frames int, power float64) px.Clip {
		return loop(name, frames, 50, func(t float64) *px.Canvas { return draw(t, power) })
	}
	return px.Sheet{clip("idle", 1, 0), clip("warn", 2, 0.5), clip("strike", 2, 1)}
}

// pulse swings from 1 to 0 and back as t goes from 0 to 1.
func pulse(t float64) float64 { return 0.5 + 0.5*math.Cos(2*math.Pi*t) }
