package view

import (
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

const (
	middle      = rules.ScreenWidth / 2
	cellWidth   = 5
	scoreDigits = 7
)

// drawConsole draws lives, the beam's meter and the score, and a boss's health.
func (v *View) drawConsole() {
	v.rt.ResetCamera()
	s := v.session
	if s.Phase == rules.Title {
		return
	}
	const y = (rules.FieldHeight + rules.ScreenHeight) / 2
	v.rt.DrawSprite(v.art.panel, geom.V(middle, y))
	for i := range min(s.Lives(), 5) {
		v.rt.DrawSprite(v.art.life, geom.V(float32(18+17*i), y+1))
	}
	var charge float32
	if ship, _ := v.game.Ship(0); ship != nil {
		charge = ship.Meter()
	}
	cell := v.art.filled
	if charge == 1 && v.engine.Ticks()%16 < 10 {
		cell = v.art.full
	}
	v.write("Beam", 147, y-3, label{cyan, runtime.AlignLeft, 1})
	v.drawMeter(geom.V(183, y+1), 31, charge, cell)
	v.write("1P", 388, y-3, label{gold, runtime.AlignLeft, 1})
	v.writeNumber(s.Score(), scoreDigits, 470, y-3, pale, 1)

	if _, enemy, boss := v.bosses.First(); boss != nil && boss.Age > rules.WarningTicks {
		v.write(boss.Name, 170, 5, label{alarm, runtime.AlignRight, 1})
		v.drawMeter(geom.V(178, 9), 36, float32(enemy.Health)/float32(boss.FullHealth), v.art.foe)
	}
}

func (v *View) drawMeter(at geom.Vec, cells int, fraction float32, lit runtime.SpriteID) {
	for i := range cells {
		cell := v.art.empty
		if float32(i) < fraction*float32(cells) {
			cell = lit
		}
		v.rt.DrawSprite(cell, at.Add(geom.V(float32(i*cellWidth), 0)))
	}
}
