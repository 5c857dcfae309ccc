package view

import (
	"github.com/sortie/sortie/cmd/rtype/internal/lettering"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

const (
	middle      = rules.ScreenWidth / 2
	cellWidth   = 5
	scoreDigits = 7
	consoleY    = (rules.FieldHeight + rules.ScreenHeight) / 2
)

// drawConsole draws each player's lives, beam meter and score.
func (v *View) drawConsole() {
	s := v.session
	if s.Phase == rules.Title || s.Phase == rules.Won {
		return
	}
	const y = consoleY - 3
	if s.Players == 1 {
		v.rt.DrawSprite(v.art.panels[0], geom.V(middle, consoleY))
		v.drawLives(0, 18, 5)
		v.pen.Left(v.Words.Text("hud.beam"), 147, y, cyan)
		v.drawCharge(0, 183, 31)
		v.pen.Left("1P", 388, y, gold)
		v.pen.Number(s.Pilots[0].Score, scoreDigits, 470, y, pale, 1)
	} else {
		v.rt.DrawSprite(v.art.panels[1], geom.V(middle, consoleY))
		for player, name := range [...]string{"1P", "2P"} {
			left := float32(player * middle)
			v.pen.Left(name, left+9, y, [...]runtime.Color{cyan, gold}[player])
			if s.Crew.Members[player].Absent {
				v.pen.Center(v.Words.Text("hud.absent"), left+118, y, dim)
				continue
			}
			v.drawLives(player, left+35, 0)
			v.drawCharge(player, left+72, 19)
			v.pen.Number(s.Pilots[player].Score, scoreDigits, left+229, y, pale, 1)
		}
	}
}

// drawLives draws a small ship for each life or, where there is no room for that, one and their number.
func (v *View) drawLives(player int, x float32, room int) {
	ships := v.session.Pilots[player].Lives
	if ships > room || room == 0 {
		v.pen.Number(ships, 1, x+19, consoleY-3, pale, 1)
		ships = 1
	}
	for i := range ships {
		v.rt.DrawSprite(v.art.lives[player], geom.V(x+float32(17*i), consoleY+1))
	}
}

func (v *View) drawCharge(player int, x float32, cells int) {
	var charge float32
	if ship, _ := v.game.Ship(player); ship != nil {
		charge = ship.Meter()
	}
	cell := v.art.filled
	if charge == 1 && v.blink(16, 10) {
		cell = v.art.full
	}
	v.drawMeter(geom.V(x, consoleY+1), cells, charge, cell)
}

// drawBossHealth draws a gauge that fills as the boss comes on.
func (v *View) drawBossHealth() {
	const cells, fillTicks = 36, 40
	_, enemy, boss := v.bosses.First()
	if boss == nil || boss.Age <= rules.WarningTicks || v.session.Phase != rules.Playing {
		return
	}
	v.rt.PushState()
	defer v.rt.PopState()
	v.rt.ResetCamera()
	v.rt.FillRectangle(geom.R(0, 0, rules.ScreenWidth, 12), ink.Fade(0.55))
	v.rt.DrawSprite(v.art.gauge, geom.V(middle, 7))
	health := min(float32(enemy.Health)/float32(max(boss.FullHealth, 1)), float32(boss.Age-rules.WarningTicks)/fillTicks)
	v.drawMeter(geom.V(middle-cellWidth*(cells-1)/2, 6), cells, health, v.art.foe)
	v.pen.Write(v.Translated(boss.Name), middle-104, 2, lettering.Style{Color: alarm, Align: runtime.AlignRight, Scale: 1})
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

// blink is true for some ticks of every period, and always for players who want less flash.
func (v *View) blink(period, on uint64) bool {
	return v.engine.Ticks()%period < on || v.game.LessFlash()
}
