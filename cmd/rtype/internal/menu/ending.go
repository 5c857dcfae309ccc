package menu

import (
	"github.com/sortie/sortie/cmd/rtype/internal/lettering"
	"github.com/sortie/sortie/engine/stack"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

var epilogue = [...]string{
	"ending.line1",
	"ending.line2",
	"ending.line3",
	"ending.line4",
}

var credits = [...]struct{ role, names string }{
	{"credits.madeWith", "credits.engine"},
	{"credits.art", "credits.programs"},
	{"credits.standingOn", "credits.libraries"},
	{"credits.thanksTo", "credits.shooters"},
}

const (
	// The ticks of the ending at which its first line shows, between two lines, and before it can be left.
	epilogueStart = 60
	epiloguePace  = 55
	endingTicks   = epilogueStart + epiloguePace*len(epilogue)
)

// appear returns the opacity of something that fades in from a time.
func appear(now, from float32) float32 { return geom.Clamp((now-from)/30, 0, 1) }

func (m *Menus) drawDawn() {
	m.rt.DrawSpriteAs(runtime.Look{Sprite: m.art.ending, Centered: true}, geom.Transform{Position: screen.Center(), Scale: geom.V(1, 1)})
	// The sky is darkened behind the text.
	night := runtime.RGB(0x141f5c)
	m.gradient(geom.R(0, 0, 2*middle, 110), night.Fade(0), night.Fade(0.6))
	m.gradient(geom.R(0, 110, 2*middle, 56), night.Fade(0.6), night.Fade(0))
	for i := range 24 {
		// Sparks drift down from the wreckage, and cool as they go.
		fallen := float32((int(m.clock)*(2+i%3)/4+53*i)%190) / 190
		at := geom.V(float32(400+i*37%130)-110*fallen+m.swing(2, 70+9*i), 190*fallen).Round()
		m.rt.FillRectangle(geom.R(at.X, at.Y, float32(1+i%2), float32(1+i%2)), gold.Lerp(runtime.RGB(0xc4302b), fallen).Fade(3-3*fallen))
	}
}

func (m *Menus) endingPage() *page {
	return m.newPage(stack.Scene{Name: "ending", Update: m.follow, Draw: func() {
		now := float32(m.session.Since)
		m.drawDawn()
		m.pen.Headline(m.say("ending.heading"), middle+1, 18, 4, lettering.Ember)
		for i, line := range epilogue {
			m.pen.Center(m.say(line), middle, float32(58+13*i), bright.Fade(appear(now, float32(epilogueStart+epiloguePace*i))))
		}
		if m.session.Since > endingTicks {
			m.drawFinalScores(middle, 118)
			if m.waitForFire(246) {
				m.reset(m.pages.endCredits, fade)
			}
		}
		m.shade(1 - appear(now, 0))
	}})
}

// drawCredits fades the credits in one by one, a pace of ticks apart.
func (m *Menus) drawCredits(top, pitch, pace float32) {
	for i, credit := range credits {
		y := top + pitch*float32(i)
		opacity := appear(m.page.age, pace*float32(i)-15)
		m.pen.Center(m.say(credit.role), middle, y, gold.Fade(opacity))
		m.pen.Center(m.say(credit.names), middle, y+11, bright.Fade(opacity))
	}
}

// endCreditsPage is the credits that follow the ending.
func (m *Menus) endCreditsPage() *page {
	return m.newPage(stack.Scene{Name: "end credits", Draw: func() {
		const pace = 50
		m.drawDawn()
		m.drawCredits(16, 28, pace)
		if m.page.age > float32(pace*len(credits)) {
			m.pen.Headline(m.say("ending.thanks"), middle+1, 132, 2, lettering.Ember)
		}
		if m.page.age > graceTicks && m.waitForFire(246) {
			m.settleScores()
		}
	}})
}

func (m *Menus) creditsPage() *page {
	return m.newPage(stack.Scene{Name: "credits", Draw: func() {
		m.shade(0.3)
		m.panel(geom.R(60, 42, 360, 178), "credits.heading")
		m.drawCredits(74, 35, 6)
		m.animate(m.samples.ship, geom.V(112, 84+m.swing(3, 200)))
		m.animate(m.samples.second, geom.V(368, 84+m.swing(3, 260)))
		m.footer("", "common.back")
		m.popOnBack(blinds)
		if m.hotspot(screen, "").Clicked {
			m.pop(blinds)
		}
	}})
}
