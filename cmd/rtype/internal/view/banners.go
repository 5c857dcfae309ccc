package view

import (
	"github.com/sortie/sortie/cmd/rtype/internal/lettering"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine/locale"
	"github.com/sortie/sortie/engine/tween"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

const (
	// introTicks is how long the name of a stage shows.
	introTicks = 170
	fadeTicks  = 24
)

var giftNames = [...]string{"gift.waveLaser", "gift.prismLaser", "gift.crawlerLaser", "gift.speedUp", "gift.missiles", "gift.guard"}

// drawBanners draws the messages that come while the ship is in danger. They lie under all that flies, and so hide nothing.
func (v *View) drawBanners() {
	v.rt.PushState()
	defer v.rt.PopState()
	v.rt.ResetCamera()
	s := v.session
	switch _, _, boss := v.bosses.First(); {
	case s.Phase != rules.Playing:
	case boss != nil && boss.Age < rules.WarningTicks:
		v.drawWarning(boss)
	case s.Since < introTicks && s.Served < 0:
		v.drawIntro(s.Since)
	case s.Since < introTicks/2 && v.blink(30, 20):
		v.pen.Headline(v.Words.Text("hud.ready"), middle, 64, 2, lettering.Ember)
	}
}

// drawCurtain fades the field out before play jumps to another place, and in after it.
func (v *View) drawCurtain() {
	s, open := v.session, fadeTicks
	switch s.Phase {
	case rules.Playing:
		open = s.Since
		if s.Down > 0 && s.Lives() > 0 {
			open = rules.RestartTicks - s.Down
		}
	case rules.Cleared:
		open = rules.ClearedTicks - s.Since
	default:
	}
	if open < fadeTicks {
		v.rt.FillRectangle(geom.R(0, 0, rules.ScreenWidth, rules.FieldHeight), ink.Fade(1-float32(open)/fadeTicks))
	}
}

// drawGifts names the power-up that a ship has just collected, above it.
func (v *View) drawGifts() {
	for player := range rules.MaxPlayers {
		if ship, at := v.game.Ship(player); ship != nil && ship.Gifted > 0 {
			at = at.Sub(geom.V(v.session.Scroll, 22+float32(rules.GiftTicks-ship.Gifted)/6)).Round()
			color := gold.Fade(min(float32(ship.Gifted)/16, 1))
			v.pen.Center(v.Words.Text(giftNames[int(ship.Gift)%len(giftNames)]), geom.Clamp(at.X, 48, rules.ScreenWidth-48), max(at.Y, 2), color)
		}
	}
}

// drawOwnShip points out this machine's ship in an online game, for as long as its shield lasts.
func (v *View) drawOwnShip() {
	if !v.engine.Shared() {
		return
	}
	if ship, at := v.game.Ship(v.engine.PlayerAt(0)); ship != nil && ship.Shield > 0 && ship.Gifted == 0 {
		at = at.Sub(geom.V(v.session.Scroll, 20)).Round()
		v.pen.Center(v.Words.Text("hud.you"), at.X, max(at.Y, 2), gold)
	}
}

// drawBand darkens a band across the screen, which opens after it began and shuts before it ends. It reports whether it is open.
func (v *View) drawBand(y, height float32, age, length int, edge runtime.Color) bool {
	const opening = 12
	open := tween.OutCubic.At(float32(min(age, length-age)) / opening)
	if half := geom.Round(height / 2 * open); half > 0 {
		band := geom.R(-1, y-half, rules.ScreenWidth+2, 2*half)
		v.rt.FillRectangle(band, ink.Fade(0.6))
		v.rt.DrawRectangle(band, 1, edge)
	}
	return open == 1
}

func (v *View) drawIntro(age int) {
	if v.drawBand(58, 44, age-fadeTicks, introTicks-fadeTicks, dim) {
		stage := v.Words.Text("hud.stage", locale.Int("Number", v.session.Stage))
		v.pen.Write(stage, middle, 43, lettering.Style{Color: gold, Align: runtime.AlignCenter, Scale: 2})
		v.pen.Center(v.Translated(v.game.Stage().Title()), middle, 65, pale)
	}
}

func (v *View) drawWarning(boss *rules.Boss) {
	if !v.drawBand(50, 60, boss.Age, rules.WarningTicks, alarm) {
		return
	}
	const stripeWidth = 96
	for i := range rules.ScreenWidth/stripeWidth + 2 {
		x := float32(i*stripeWidth - stripeWidth/2)
		slide := float32(boss.Age % stripeWidth)
		v.rt.DrawSprite(v.art.stripes, geom.V(x+slide, 25))
		v.rt.DrawSprite(v.art.stripes, geom.V(x+stripeWidth-slide, 75))
	}
	if boss.Age%50 < 38 || v.game.LessFlash() {
		v.pen.Headline(v.Words.Text("hud.warning"), middle, 32, 3, lettering.Crimson)
	}
	v.pen.Center(v.Translated(boss.Name), middle, 60, pale)
}

// drawTally counts up each player's bonus.
func (v *View) drawTally() {
	s := v.session
	age := s.Since - rules.AnnounceTicks
	if s.Phase != rules.Cleared || !v.drawBand(112, 84, age, rules.ClearedTicks-rules.AnnounceTicks-fadeTicks, gold) {
		return
	}
	v.pen.Headline(v.Words.Text("hud.clear"), middle, 80, 3, lettering.Ember)
	counted := geom.Clamp(float32(age-40)/60, 0, 1)
	for player := range min(s.Players, rules.MaxPlayers) {
		pilot := &s.Pilots[player]
		x := float32(middle + 200*player - 100*(s.Players-1))
		paid := int(counted * float32(pilot.Bonus))
		v.pen.Left(v.Words.Text("hud.bonus"), x-68, 118, cyan)
		v.pen.Number(paid, 4, x+68, 118, pale, 1)
		v.pen.Left(v.Words.Text([...]string{"hud.firstScore", "hud.secondScore"}[player]), x-68, 133, cyan)
		v.pen.Number(pilot.Score-pilot.Bonus+paid, scoreDigits, x+68, 133, pale, 1)
	}
}
