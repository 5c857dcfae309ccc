package view

import (
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// drawScreens draws the title, and whatever message lies over the game.
func (v *View) drawScreens() {
	s := v.session
	switch {
	case s.Phase == rules.Title:
		v.drawTitle()
	case v.engine.Paused:
		v.drawBanner("Paused", cyan, 1)
		v.write("Esc or Start: play on     Q or Back: quit", middle, 134, centered(pale, 1))
	case s.Phase == rules.Won:
		v.drawOutcome("Stage clear", gold)
	case s.Phase == rules.Lost || s.Phase == rules.Continue:
		v.drawOutcome("Game over", alarm)
	}
}

func (v *View) blinking() bool { return v.engine.Ticks()%60 < 42 }

func (v *View) drawTitle() {
	v.rt.FillRectangle(geom.R(0, 0, rules.ScreenWidth, rules.ScreenHeight), ink.Fade(0.3))
	v.rt.DrawSpriteAs(runtime.Look{Sprite: v.art.logo, Centered: true}, geom.At(middle, 88))
	if v.blinking() {
		v.write("Press fire to launch", middle, 162, centered(gold, 1))
	}
	v.rt.FillRectangle(geom.R(0, 192, rules.ScreenWidth, 64), ink.Fade(0.6))
	for i, line := range [...][2]string{
		{"Arrows, WASD or stick", "Fly"},
		{"Tap Space, Z or pad A", "Shoot"},
		{"Hold it, then let go", "Piercing beam"},
		{"Esc or Start", "Pause"},
	} {
		y := float32(200 + 13*i)
		v.write(line[0], middle+12, y, label{pale, runtime.AlignRight, 1})
		v.write(line[1], middle+26, y, label{cyan, runtime.AlignLeft, 1})
	}
}

// drawBanner darkens a band across the screen, open by a fraction, under a heading.
func (v *View) drawBanner(heading string, color runtime.Color, open float32) {
	band := geom.Around(geom.V(middle, 124), geom.V(rules.ScreenWidth+2, 2*geom.Round(40*open)))
	v.rt.FillRectangle(band, ink.Fade(0.75))
	v.rt.DrawRectangle(band, 1, dim)
	if open == 1 {
		v.write(heading, middle, 96, centered(color, 3))
	}
}

func (v *View) drawOutcome(heading string, color runtime.Color) {
	s := v.session
	open := min(float32(s.Since)/10, 1)
	if v.drawBanner(heading, color, open); open < 1 {
		return
	}
	v.write("Score", middle-62, 129, label{pale, runtime.AlignRight, 1})
	v.writeNumber(s.Score(), scoreDigits, middle-8, 129, pale, 1)
	if s.Over() && v.blinking() {
		v.write("Press fire to fly again", middle, 146, centered(gold, 1))
	}
}
