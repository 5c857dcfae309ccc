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
	difficultyNames = []string{"Easy", "Normal", "Hard"}
)

func (m *Menus) titlePage() *page {
	return m.newPage(stack.Scene{
		Name: "title",
		Enter: func() {
			m.page.focus = max(m.setup.Players-1, 0)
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
	p, focus := &m.pages, m.page.focus
	m.panel(geom.R(middle-82, 116, 164, 8*rowPitch+19), "")
	m.column(geom.R(middle-74, 126, 148, 8*rowPitch))
	for i, label := range [...]string{"One player", "Two players"} {
		if m.button(label, [...]string{"Fly alone", "Share the keyboard, or take a pad each"}[i]) {
			m.setup.Players = i + 1
			m.push(p.difficulty, blinds)
		}
	}
	for _, item := range [...]struct {
		label, hint string
		page        *page
	}{
		{"Online", "Fly with a friend at another machine", p.online},
		{"How to play", "The ship, its beam and its pod", p.howToPlay}, {"High scores", "The best flights so far", p.scores},
		{"Options", "Sound, screen, assists and controls", p.options}, {"Credits", "What the game is made with", p.credits},
	} {
		if m.button(item.label, item.hint) {
			m.push(item.page, blinds)
		}
	}
	if m.button("Quit", "Close the game") {
		m.rt.CloseWindow()
	}
	m.u.EndScroll()
	m.footer("Choose", "")
	if best := m.profile.Scores.Table(m.scores.table); len(best) > 0 {
		m.pen.Left("Best", 8, 6, gold)
		m.pen.Number(best[0].Score, scoreDigits, 90, 6, pale, 1)
	}
	if m.anythingPressed() || m.page.focus != focus {
		m.page.age = 0
	}
}

// drawEscort flies a ship beside the menu.
func (m *Menus) drawEscort() {
	at := geom.V(78+m.swing(9, 420), 178+m.swing(7, 260))
	m.animate(m.samples.ship, at)
	m.animate(m.samples.pod, at.Add(geom.V(26, 0)))
	if m.page.focus == 1 {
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
			m.stretch(m.art.tab, geom.R(middle-92, 232, 184, rowHeight))
			m.pen.Left("Demo", middle-76, 235, cyan)
			if m.blinkOn() {
				m.pen.Left("Press any button", middle-32, 235, bright)
			}
			if m.anythingPressed() {
				m.reset(m.pages.title, blinds)
			}
		},
	})
}

func (m *Menus) difficultyPage() *page {
	p := m.newPage(stack.Scene{Name: "difficulty", Draw: m.drawDifficulty})
	p.focus = 1
	return p
}

func (m *Menus) drawDifficulty() {
	m.shade(0.3)
	m.panel(geom.R(30, 42, 420, 178), "Difficulty")
	for i, lines := range [len(difficulties)][3]string{
		{"Five ships", "Slow enemy fire", "Most weapons stay"},
		{"Three ships", "A fair fight", "Weapons are lost"},
		{"Three ships", "Fast, heavy fire", "Weapons are lost"},
	} {
		box := geom.R(float32(43+133*i), 68, 128, 138)
		state, x := m.hotspot(box, "Each has three continues"), box.Center().X
		m.stretch(m.art.well, box)
		lift, metal, text := float32(0), lettering.Steel, dim
		if state.Focused {
			lift = geom.Round(m.swing(2, 90))
			metal = lettering.Ember
			text = pale
			m.stretch(m.art.frame, box.Grow(3))
		}
		m.rt.DrawSpriteAs(runtime.Look{Sprite: m.art.badges[i], Tint: lettering.Dim.Lerp(runtime.RGB(0xffffff), lit(state)).Tint()}, geom.At(x, 104+lift))
		m.pen.Headline(difficultyNames[i], x+1, 137, 2, metal)
		for row, line := range lines {
			m.pen.Center(line, x, float32(162+11*row), text)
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
	m.footer("Launch", "Back")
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
