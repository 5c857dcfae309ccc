package view

import "github.com/sortie/sortie/cmd/rtype/internal/rules"

// introTicks is how long the name of a stage shows.
const introTicks = 150

func (v *View) drawBanners() {
	s := v.session
	_, _, boss := v.bosses.First()
	switch {
	case s.Phase == rules.Playing && s.Since < introTicks:
		fade := min(float32(introTicks-s.Since)/20, 1)
		v.write("Stage", middle-11, 64, centered(gold.Fade(fade), 2))
		v.writeNumber(s.Stage, 1, middle+46, 64, gold.Fade(fade), 2)
		v.write(v.game.Stage().Title(), middle, 86, centered(pale.Fade(fade), 1))
	case boss != nil && boss.Age < rules.WarningTicks && boss.Age%50 < 36:
		v.write("Warning", middle, 56, centered(alarm, 3))
		v.write(boss.Name, middle, 86, centered(pale, 1))
	}
}
