package menu

import (
	"slices"

	"github.com/sortie/sortie/cmd/rtype/internal/profile"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine/stack"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
)

// scores is the way from the end of a game into the table.
type scores struct {
	// unsettled says that the session is a game of the players' own, whose scores have not been collected.
	unsettled bool
	table     int
	// waiting are those that still need initials, best first, and entered those that have just got them.
	waiting []result
	entered []profile.Entry
	// offered says that the initials are the player's last ones, which any letter replaces.
	offered bool
}

type result struct {
	profile.Entry
	player int
}

func (m *Menus) collectScores() {
	s, sc := m.session, &m.scores
	if sc.unsettled && !m.options.Watching && !m.options.Unranked {
		sc.table = max(slices.Index(difficulties[:], s.Difficulty), 0)
		for i, pilot := range s.Pilots {
			entry := profile.Entry{Initials: m.profile.Settings.Initials[i], Score: pilot.Score, Stage: max(s.Stage, 1), Won: s.Phase == rules.Won}
			sc.waiting = append(sc.waiting, result{entry, i})
		}
		slices.SortStableFunc(sc.waiting, func(a, b result) int { return b.Score - a.Score })
	}
	sc.unsettled = false
}

// settleScores leaves a game, or the initials of one of its players, for what comes next.
func (m *Menus) settleScores() {
	sc := &m.scores
	m.collectScores()
	sc.waiting = slices.DeleteFunc(sc.waiting, func(r result) bool { return m.profile.Scores.Place(sc.table, r.Score) < 0 })
	switch {
	case len(sc.waiting) > 0:
		m.reset(m.pages.initials, fade)
	case len(sc.entered) > 0:
		m.reset(m.pages.scores, blinds)
	default:
		m.reset(m.pages.title, fade)
	}
}

func (m *Menus) enterScore() {
	sc := &m.scores
	r := sc.waiting[0]
	m.profile.PutScore(sc.table, profile.Entry{}, r.Entry)
	m.profile.Settings.Initials[r.player] = r.Initials
	m.profile.SaveSettings()
	sc.waiting = slices.Delete(sc.waiting, 0, 1)
	sc.entered = append(sc.entered, r.Entry)
}

// closeScores enters what the window was closed on, under the initials that it has so far.
func (m *Menus) closeScores() {
	for m.collectScores(); len(m.scores.waiting) > 0; {
		m.enterScore()
	}
}

func (m *Menus) scoresPage() *page {
	return m.newPage(stack.Scene{
		Name:  "scores",
		Leave: func() { m.scores.entered = m.scores.entered[:0] },
		Draw:  m.drawScores,
	})
}

func (m *Menus) drawScores() {
	m.shade(0.3)
	m.panel(geom.R(80, 26, 320, 212), "High scores")
	m.tabs(geom.R(110, 50, 260, rowHeight), &m.scores.table, difficultyNames, "Left or right: another difficulty")
	done := m.u.Last().Clicked && !m.u.Last().Held || m.u.Pressed(ui.Back)
	m.pen.Left("Pilot", 150, 73, dim)
	m.pen.Left("Score", 249, 73, dim)
	m.pen.Left("Stage", 330, 73, dim)
	m.rule(94, 386, 84)
	entries := m.profile.Scores.Table(m.scores.table)
	for place := range profile.Places {
		y := float32(93 + 17*place)
		if place >= len(entries) {
			m.pen.Number(place+1, 1, 122, y, dim, 1)
			m.pen.Left("- - -", 150, y, dim)
			continue
		}
		entry, color := entries[place], pale
		if slices.Contains(m.scores.entered, entry) {
			m.stretch(m.art.bar, geom.R(94, y-3, 292, rowHeight))
			color = bright
		}
		if place < len(m.art.medals) {
			m.rt.DrawSprite(m.art.medals[place], geom.V(118, y+3))
		} else {
			m.pen.Number(place+1, 1, 122, y, quiet, 1)
		}
		m.pen.Left(string(entry.Initials), 150, y, gold)
		m.pen.Number(entry.Score, scoreDigits, 284, y, color, 1)
		if entry.Won {
			m.pen.Center("All", 347, y, gold)
		} else {
			m.pen.Center(m.u.Int(entry.Stage), 347, y, cyan)
		}
	}
	m.footer("", "Back")
	if !done {
		return
	}
	m.play(m.sounds.back)
	if m.stack.Len() > 1 {
		m.pop(blinds)
	} else {
		m.reset(m.pages.title, blinds)
	}
}
