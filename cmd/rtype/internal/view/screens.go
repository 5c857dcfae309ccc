package view

import (
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// introTicks is how long the name of a stage shows.
const introTicks = 150

// drawScreens draws the title, and whatever message lies over the game.
func (v *View) drawScreens() {
	s := v.session
	_, _, boss := v.bosses.First()
	switch {
	case s.Phase == rules.Title:
		v.drawTitle()
	case v.engine.Paused:
		v.drawBanner("Paused", cyan, 1)
		v.write("Esc or Start: play on     Q or Back: quit", middle, 134, centered(pale, 1))
	case s.Phase == rules.Won && s.Since > rules.AnnounceTicks:
		v.drawOutcome("Stage clear", gold)
	case s.Phase == rules.Lost && s.Since > rules.AnnounceTicks:
		v.drawOutcome("Game over", alarm)
	case s.Phase == rules.Playing && s.Since < introTicks:
		fade := min(float32(introTicks-s.Since)/20, 1)
		v.write("Stage", middle-11, 64, centered(gold.Fade(fade), 2))
		v.writeNumber(s.Stage, 1, middle+46, 64, gold.Fade(fade), 2)
		v.write(v.stageMap().Properties.String("title", ""), middle, 86, centered(pale.Fade(fade), 1))
	case boss != nil && boss.Age < rules.WarningTicks && boss.Age%50 < 36:
		v.write("Warning", middle, 56, centered(alarm, 3))
		v.write(boss.Name, middle, 86, centered(pale, 1))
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
	open := min(float32(s.Since-rules.AnnounceTicks)/10, 1)
	if v.drawBanner(heading, color, open); open < 1 {
		return
	}
	v.write("Score", middle-62, 129, label{pale, runtime.AlignRight, 1})
	v.writeNumber(s.Score, scoreDigits, middle-8, 129, pale, 1)
	v.write("Best", middle+12, 129, label{cyan, runtime.AlignLeft, 1})
	v.writeNumber(s.Best, scoreDigits, middle+95, 129, cyan, 1)
	if s.Over() && v.blinking() {
		v.write("Press fire to fly again", middle, 146, centered(gold, 1))
	}
}
