package menu

import (
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// drawPreview shows what the options of the current tab do, on a small monitor.
func (m *Menus) drawPreview(at geom.Vec) {
	tube := geom.Around(at.Add(geom.V(0, -8)), geom.V(96, 72))
	m.rt.PushState()
	m.rt.SetClip(tube)
	m.gradient(tube, runtime.RGB(0x0e1830), runtime.RGB(0x3c2968))
	if m.tab == 0 {
		m.previewSound(tube)
	} else {
		m.previewFlight(tube)
	}
	for y := tube.Min.Y; y < tube.Max.Y && m.profile.Settings.Screen.CRT; y += 2 {
		m.rt.FillRectangle(geom.R(tube.Min.X, y, tube.Size().X, 1), ink.Fade(0.4))
	}
	m.rt.PopState()
	m.rt.DrawSprite(m.art.monitor, at)
}

// previewSound draws a wave for the music and one for the effects, as tall as they are loud.
func (m *Menus) previewSound(tube geom.Rect) {
	s, time := m.profile.Settings.Sound, float32(int(m.clock)%600)/600
	for i, trace := range [...]struct {
		volume       int
		low, high    float32
		color, shade runtime.Color
	}{
		{s.Music, 2, 5, cyan, runtime.RGB(0x1c3fa0)}, {s.Effects, 11, 13, gold, runtime.RGB(0xc4302b)},
	} {
		level := tube.Min.Y + float32(19+34*i)
		for x := float32(0); x < tube.Size().X; x += 2 {
			phase := geom.Turn * (x/tube.Size().X + 4*time)
			wave := geom.Polar(1, phase*trace.low).Y + geom.Polar(1, phase*trace.high+10*geom.Turn*time).Y
			height := geom.Round(geom.Abs(wave) * 7 * float32(trace.volume*s.Master) / (100 * 100))
			m.rt.FillRectangle(geom.R(tube.Min.X+x, level-height, 1, 2*height+1), trace.shade)
			m.rt.FillRectangle(geom.R(tube.Min.X+x, level-geom.Floor(height/2), 1, 2*geom.Floor(height/2)+1), trace.color)
		}
	}
}

func (m *Menus) previewFlight(tube geom.Rect) {
	assist := m.profile.Settings.Assist
	time := int(m.clock) * assist.Speed / 100
	m.stars(tube, time)
	var shake geom.Vec
	if time%120 < 16 {
		shake = geom.Polar(3*float32(assist.Shake)/100, float32(time%120)*2.4)
	}
	for i, ship := range [...]clip{m.samples.ship, m.samples.second} {
		at := tube.Min.Add(geom.V(34, float32(22+28*i))).Add(shake)
		period := 90
		if assist.Autofire[i] {
			period = 7
		}
		for distance := 3 * ((time + 40*i) % period); distance < 70; distance += 3 * period {
			m.animate(m.samples.bolt, at.Add(geom.V(float32(22+distance), 1)))
		}
		m.animate(ship, at)
	}
}
