package menu

import (
	"strings"
	"unicode"

	"github.com/sortie/sortie/cmd/rtype/internal/lettering"
	"github.com/sortie/sortie/cmd/rtype/internal/profile"
	"github.com/sortie/sortie/engine/stack"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

const (
	letterColumns = 10
	// eraseKey and okKey are the two keys that follow the alphabet.
	eraseKey = len(profile.Alphabet)
	okKey    = eraseKey + 1
)

func (m *Menus) initialsPage() *page {
	var shown *result // stays on the screen while the page fades
	p := m.newPage(stack.Scene{
		Name: "initials",
		Enter: func() {
			m.clearBackdrop()
			shown = m.scores.waiting[0]
			m.scores.offered = shown.Initials != ""
			m.focusOn(0)
			if m.scores.offered {
				m.focusOn(okKey)
			}
		},
		Draw: func() {
			m.drawEntry(shown)
			done := m.editInitials(&shown.Initials)
			m.footer("common.choose", "scores.erase")
			m.storeScores()
			if done {
				m.acceptInitials()
				m.settleScores()
			}
		},
	})
	p.takesText = true
	return p
}

func (m *Menus) drawEntry(r *result) {
	m.shade(0.3)
	m.panel(geom.R(90, 30, 300, 204), "scores.new")
	m.pen.Left(playerNames[r.player], 118, 62, gold)
	m.pen.Left(m.say(difficultyNames[m.scores.table]), 140, 62, cyan)
	m.pen.Number(r.Score, scoreDigits, 216, 77, bright, 2)
	for i := range profile.MaxInitials {
		cell := geom.R(float32(252+38*i), 57, 34, 38)
		m.well(cell)
		if i < len(r.Initials) {
			m.pen.Headline(string(r.Initials[i:i+1]), cell.Center().X+2, 62, 4, lettering.Ember)
		} else if i == len(r.Initials) && m.blinkOn() {
			m.pen.Headline("_", cell.Center().X+2, 62, 4, lettering.Plasma)
		}
	}
	m.rule(104, 376, 105)
}

// editInitials shows a board of letters, which can also be typed. It reports whether the player has finished.
func (m *Menus) editInitials(initials *profile.Initials) (done bool) {
	press := func(key int) {
		switch {
		case key == okKey:
			done = true
		case key == eraseKey:
			*initials = (*initials)[:max(len(*initials)-1, 0)]
		case m.scores.offered:
			*initials = profile.Initials(profile.Alphabet[key : key+1])
		case len(*initials) < profile.MaxInitials:
			*initials += profile.Initials(profile.Alphabet[key : key+1])
		}
		m.scores.offered = false
	}
	focus := -1
	if m.listening {
		for _, typed := range m.rt.TypedText() {
			if key := strings.IndexRune(profile.Alphabet, unicode.ToUpper(typed)); key >= 0 {
				press(key)
				m.play(m.u.Theme.Sounds.Press)
				focus = okKey
			}
		}
		if m.u.Pressed(ui.Back) {
			press(eraseKey)
		}
		if m.rt.KeyWentDown(input.KeyBackspace) {
			press(eraseKey)
			m.play(m.u.Theme.Sounds.Back)
		}
	}
	for key := range okKey + 1 {
		cell := geom.R(float32(105+27*(key%letterColumns)), float32(114+27*(key/letterColumns)), 27, 27)
		state := m.hotspot(cell, "scores.lettersHint")
		m.drawLetterKey(key, cell, state.Focused)
		if state.Clicked {
			press(key)
			if len(*initials) == profile.MaxInitials {
				focus = okKey
			}
		}
	}
	if focus >= 0 {
		m.focusOn(focus)
	}
	return done
}

func (m *Menus) drawLetterKey(key int, cell geom.Rect, focused bool) {
	color := quiet
	if focused {
		color = bright
	}
	m.u.Box(ui.PartSlot, cell.Grow(-1), ui.State{Focused: focused})
	switch at := cell.Center().Round(); key {
	case okKey:
		m.pen.Center(m.say("common.ok"), at.X, at.Y-4, gold)
	case eraseKey:
		m.pen.Center("←", at.X, at.Y-4, gold)
	default:
		m.pen.Write(profile.Alphabet[key:key+1], at.X, at.Y-8, lettering.Style{Color: color, Align: runtime.AlignCenter, Scale: 2})
	}
}
