package menu

import (
	"cmp"
	"slices"

	"github.com/sortie/sortie/cmd/rtype/internal/profile"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine/stack"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
)

// unnamed stands for the initials of a score that an earlier version stored without any.
const unnamed = "???"

// scores takes the players' scores into the table. A score is stored as soon as it could be lost,
// under the player's last initials, and its row is rewritten as the score grows or is named.
type scores struct {
	// open says that the players are in a game whose scores count, and begun that a final tick has shown it in play.
	open, begun bool
	online      bool        // that game began as an online one
	phase       rules.Phase // of the last final tick
	table       int
	results     [rules.MaxPlayers]result
	// waiting are the results that still need initials, best first, and entered the rows that have just got them.
	waiting []*result
	entered []profile.Entry
	// offered says that the initials on show are the player's last ones, which any letter replaces.
	offered bool
}

// result is how one player at this machine has done.
type result struct {
	profile.Entry
	seat, player int
	// stored is its row in the table, or zero.
	stored profile.Entry
}

func tableOf(difficulty rules.Difficulty) int {
	return max(slices.Index(difficulties[:], difficulty), 0)
}

// trackScores runs after each final tick, so that a score that a rollback takes back is never stored.
func (m *Menus) trackScores() {
	s, sc := m.session, &m.scores
	if !sc.open || !sc.begun && !s.InPlay() {
		return
	}
	if sc.begun && sc.online && !m.engine.Shared() {
		return // the match has ended, and the seats no longer say whose score is whose
	}
	if !sc.begun {
		sc.begun = true
		sc.online = m.engine.Shared()
		sc.table = tableOf(s.Difficulty)
		for seat := range sc.results {
			sc.results[seat] = result{seat: seat, Entry: profile.Entry{Initials: m.profile.Settings.Initials[seat]}}
		}
	}
	for seat := range sc.results {
		if player := m.engine.PlayerAt(seat); player >= 0 && player < rules.MaxPlayers {
			r := &sc.results[seat]
			r.player = player
			r.Score = s.Pilots[player].Score
			r.Stage = max(s.Stage, 1)
			r.Won = s.Phase == rules.Won
		}
	}
	if s.Phase != sc.phase {
		sc.phase = s.Phase
		m.storeScores()
	}
}

// storeScores brings the table up to date with the results so far.
func (m *Menus) storeScores() {
	for seat := range m.scores.results {
		r := &m.scores.results[seat]
		entry := r.Entry
		if entry.Initials == "" {
			entry.Initials = profile.Initials(playerNames[r.player])
		}
		if entry.Score > 0 && entry != r.stored {
			m.profile.PutScore(m.scores.table, r.stored, entry)
			r.stored = entry
		}
	}
}

// endScoring stores the results of a game that is over, and queues those that are in the table for initials.
func (m *Menus) endScoring() {
	sc := &m.scores
	if sc.begun {
		m.storeScores()
		for seat := range sc.results {
			if r := &sc.results[seat]; slices.Contains(m.profile.Scores.Table(sc.table), r.stored) {
				sc.waiting = append(sc.waiting, r)
			}
		}
		slices.SortStableFunc(sc.waiting, func(a, b *result) int { return b.Score - a.Score })
	}
	sc.open = false
	sc.begun = false
}

// settleScores leaves a game, or the initials of one of its players, for what comes next.
func (m *Menus) settleScores() {
	m.endScoring()
	switch sc := &m.scores; {
	case len(sc.waiting) > 0:
		m.reset(m.pages.initials, fade)
	case len(sc.entered) > 0:
		m.reset(m.pages.scores, blinds)
	default:
		m.reset(m.homePage(), fade)
	}
}

// acceptInitials finishes the naming of the first result that is waiting.
func (m *Menus) acceptInitials() {
	sc := &m.scores
	r := sc.waiting[0]
	m.profile.Settings.Initials[r.seat] = r.Initials
	sc.waiting = slices.Delete(sc.waiting, 0, 1)
	sc.entered = append(sc.entered, r.stored)
}

func (m *Menus) scoresPage() *page {
	return m.newPage(stack.Scene{
		Name:  "scores",
		Enter: m.profile.RefreshScores,
		Leave: func() { m.scores.entered = m.scores.entered[:0] },
		Draw:  m.drawScores,
	})
}

func (m *Menus) drawScores() {
	m.shade(0.3)
	m.panel(geom.R(80, 26, 320, 212), "scores.heading")
	m.tabs(geom.R(110, 50, 260, rowHeight), &m.scores.table, difficultyNames, "scores.hint")
	accepted := m.u.Last().Clicked && !m.u.Last().Held
	if accepted {
		m.play(m.u.Theme.Sounds.Back)
	}
	m.pen.Left(m.say("scores.pilot"), 150, 73, dim)
	m.pen.Left(m.say("scores.score"), 249, 73, dim)
	m.pen.Left(m.say("scores.stage"), 330, 73, dim)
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
			m.highlight(geom.R(94, y-3, 292, rowHeight))
			color = bright
		}
		if place < len(m.art.medals) {
			m.rt.DrawSprite(m.art.medals[place], geom.V(118, y+3))
		} else {
			m.pen.Number(place+1, 1, 122, y, quiet, 1)
		}
		m.pen.Left(cmp.Or(string(entry.Initials), unnamed), 150, y, gold)
		m.pen.Number(entry.Score, scoreDigits, 284, y, color, 1)
		if entry.Won {
			m.pen.Center(m.say("scores.all"), 347, y, gold)
		} else {
			m.pen.Center(m.u.Int(entry.Stage), 347, y, cyan)
		}
	}
	m.footer("", "common.back")
	if accepted || m.u.Pressed(ui.Back) {
		m.goBack(blinds)
	}
}
