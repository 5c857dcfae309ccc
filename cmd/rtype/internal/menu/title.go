package menu

import (
	"github.com/sortie/sortie/cmd/rtype/internal/lettering"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/stack"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

const (
	// The title waits for idleTicks, and the autopilot then shows the game for attractTicks.
	idleTicks    = 20 * engine.TickRate
	attractTicks = 40 * engine.TickRate
)

// difficulties are in the order of the menus, and of the tables of scores.
var (
	difficulties    = [...]rules.Difficulty{rules.Easy, rules.Normal, rules.Hard}
	difficultyNames = []string{"difficulty.easy", "difficulty.normal", "difficulty.hard"}
)

func (m *Menus) titlePage() *page {
	return m.newPage(stack.Scene{
		Name: "title",
		Enter: func() {
			m.focusOn(max(m.setup.Players-1, 0))
			m.clearBackdrop()
		},
		Update: func() {
			m.follow()
			if m.page.age > idleTicks && !m.options.Watching {
				m.reset(m.pages.attract, fade)
			}
		},
		Draw: m.drawTitle,
	})
}

// clearBackdrop has the simulation leave a game, so that only the title's stars are behind the page.
func (m *Menus) clearBackdrop() {
	if m.session.Phase != rules.Title && !m.inMatch() {
		m.send(rules.TitleCommand())
	}
}

func (m *Menus) drawTitle() {
	m.shade(0.15)
	m.rt.DrawSpriteAs(runtime.Look{Sprite: m.art.logo, Centered: true}, geom.At(middle, 61))
	m.drawEscort()
	if m.quitPressed() {
		m.rt.CloseWindow()
	}
	if m.options.Watching {
		return
	}
	p := &m.pages
	m.panel(geom.R(middle-82, 116, 164, 8*rowPitch+19), "")
	m.u.BeginColumn(geom.R(middle-74, 126, 148, 8*rowPitch))
	for i, label := range [...]string{"title.onePlayer", "title.twoPlayers"} {
		if m.button(label, [...]string{"title.onePlayerHint", "title.twoPlayersHint"}[i]) {
			m.setup.Players = i + 1
			m.push(p.difficulty, blinds)
		}
	}
	for _, item := range [...]struct {
		label, hint string
		page        *page
	}{
		{"online.heading", "title.onlineHint", p.online},
		{"briefing.heading", "title.howToPlayHint", p.howToPlay}, {"scores.heading", "title.scoresHint", p.scores},
		{"options.heading", "title.optionsHint", p.options}, {"credits.heading", "title.creditsHint", p.credits},
	} {
		if m.button(item.label, item.hint) {
			m.push(item.page, blinds)
		}
	}
	if m.button("title.quit", "title.quitHint") {
		m.rt.CloseWindow()
	}
	m.u.EndColumn()
	m.u.Place(geom.R(screen.Max.X-100, 126+7*rowPitch, 92, rowHeight))
	m.languageItem(false)
	m.footer("common.choose", "")
	if best := m.profile.Scores.Table(m.scores.table); len(best) > 0 {
		m.pen.Left(m.say("title.best"), 8, 6, gold)
		m.pen.Number(best[0].Score, scoreDigits, 62+m.pen.Width(m.say("title.best"), 1), 6, pale, 1)
	}
	if m.anythingPressed() || m.u.FocusIndex() != m.titleFocus {
		m.page.age = 0
	}
	m.titleFocus = m.u.FocusIndex()
}

// drawEscort flies a ship beside the menu.
func (m *Menus) drawEscort() {
	at := geom.V(78+m.swing(9, 420), 178+m.swing(7, 260))
	m.animate(m.samples.ship, at)
	m.animate(m.samples.pod, at.Add(geom.V(26, 0)))
	if m.u.FocusIndex() == 1 {
		m.animate(m.samples.second, geom.V(58+m.swing(7, 310), 214+m.swing(5, 200)))
	}
}

// swing returns an offset that goes from -distance to distance and back in a period of ticks.
func (s *skin) swing(distance float32, period int) float32 {
	return geom.Polar(distance, float32(int(s.clock)%period)*geom.Turn/float32(period)).Y
}

// attractPage has the autopilot play each stage in turn.
func (m *Menus) attractPage() *page {
	return m.newPage(stack.Scene{
		Name: "attract",
		Enter: func() {
			m.game.Assists = [rules.MaxPlayers]rules.Assists{} // the autopilot flies without them
			m.send(rules.StartCommand(rules.Setup{Stage: 1 + m.demosShown%m.game.Stages.Count()}))
			m.demosShown++
		},
		Leave: m.applyAssists,
		Update: func() {
			if m.page.age > attractTicks || m.session.Phase != rules.Playing && m.pending.Kind == 0 {
				m.reset(m.pages.title, fade)
			}
		},
		Draw: func() {
			m.u.Box(ui.PartTab, geom.R(middle-92, 232, 184, rowHeight), ui.State{Selected: true})
			m.pen.Left(m.say("title.demo"), middle-76, 235, cyan)
			if m.blinkOn() {
				m.pen.Left(m.say(m.byHand("title.pressAny", "touch.tap")), middle-32, 235, bright)
			}
			if m.anythingPressed() {
				m.reset(m.pages.title, blinds)
			}
		},
	})
}

func (m *Menus) difficultyPage() *page {
	return m.newPage(stack.Scene{Name: "difficulty", Draw: m.drawDifficulty})
}

func (m *Menus) drawDifficulty() {
	m.shade(0.3)
	m.panel(geom.R(30, 42, 420, 178), "difficulty.heading")
	for i, lines := range [len(difficulties)][3]string{
		{"difficulty.fiveShips", "difficulty.slowFire", "difficulty.weaponsStay"},
		{"difficulty.threeShips", "difficulty.fairFight", "difficulty.weaponsLost"},
		{"difficulty.threeShips", "difficulty.heavyFire", "difficulty.weaponsLost"},
	} {
		box := geom.R(float32(43+133*i), 68, 128, 138)
		state, x := m.hotspot(box, "difficulty.hint"), box.Center().X
		m.well(box)
		lift, metal, text := float32(0), lettering.Steel, dim
		if state.Focused {
			lift = geom.Round(m.swing(2, 90))
			metal = lettering.Ember
			text = pale
			m.u.Box(ui.PartPanel, box.Grow(3), ui.State{})
		}
		m.rt.DrawSpriteAs(runtime.Look{Sprite: m.art.badges[i], Tint: lettering.Dim.Lerp(runtime.RGB(0xffffff), lit(state)).Tint()}, geom.At(x, 104+lift))
		m.pen.Headline(m.say(difficultyNames[i]), x+1, 137, 2, metal)
		for row, line := range lines {
			m.pen.Center(m.say(line), x, float32(162+11*row), text)
		}
		if state.Clicked {
			m.setup.Difficulty = difficulties[i]
			if m.profile.Settings.Briefed {
				m.launch()
			} else {
				m.push(m.pages.briefing, blinds)
			}
		}
	}
	m.footer("difficulty.launch", "common.back")
	m.popOnBack(blinds)
}

// lit is 1 for a widget that has the focus, and less for the others.
func lit(state ui.State) float32 {
	if state.Focused {
		return 1
	}
	return 0.2
}

func (m *Menus) launch() {
	m.starting = true
	m.reset(m.pages.flight, launch)
}
