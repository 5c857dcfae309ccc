package ebiten

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2/exp/textinput"

	"github.com/sortie/sortie/runtime/input"
)

// inputMethod takes text from the system's input method, or a phone's keyboard.
//
// It tells the system nothing of the text round the caret. So the system only ever adds
// text, and the keys that move, select and delete reach the game as they always do.
type inputMethod struct {
	composer textinput.Composer
	// wanted and caret are the game's wishes, and open and openedAt those that the composer's session has.
	wanted, open    bool
	caret, openedAt image.Rectangle
	// stopped means that the game has had enough of the session, even if it has asked for another since.
	stopped bool

	composition input.Composition
	committed   []rune
	dismissed   bool
}

func (m *inputMethod) AcceptText(caret image.Rectangle) {
	m.wanted = true
	m.caret = caret
}

func (m *inputMethod) StopText() {
	m.wanted = false
	m.stopped = true
	m.composition = input.Composition{}
}

func (m *inputMethod) connect() {
	m.composer = textinput.Composer{
		OnNewSession: func() *textinput.SessionOptions {
			m.openedAt = m.caret
			return &textinput.SessionOptions{CaretBounds: m.caret}
		},
		OnComposition: func(c *textinput.Composition) {
			m.open = true
			m.composition.Text = c.Text()
			m.composition.Start, m.composition.End = c.SelectionRangeInBytes()
		},
		OnCommit:    func(c *textinput.Commit) { m.committed = append(m.committed, []rune(c.Text())...) },
		OnEndByUser: func() { m.dismissed = true },
	}
}

// update runs once in each Update. It returns the text that was entered, given the characters that
// Ebitengine saw typed. tookKeys says that the input method used this Update's key presses.
func (m *inputMethod) update(typed []rune) (entered []rune, tookKeys bool) {
	if m.stopped {
		m.composer.Cancel()
		m.stopped = false
		m.open = false
	}
	m.dismissed = false
	if !m.wanted {
		return typed, false
	}
	if m.composer.OnNewSession == nil {
		m.connect()
	}
	// A browser opens a session only once a key or a finger is lifted. Until then, text comes the plain way.
	wasOpen, wasComposing := m.open, m.composition.Text != ""
	m.open = false
	m.committed = m.committed[:0]
	handled, err := m.composer.Update()
	if err != nil {
		// The session is closed, and the next Update opens another. This one's text still comes the plain way.
		return typed, false
	}
	composing := m.composition.Text != ""
	if m.open && !composing && len(m.committed) == 0 && m.openedAt != m.caret {
		// The system learns where to show its candidates only as a session opens.
		m.composer.Cancel()
		_, _ = m.composer.Update() // An error leaves it closed, as above.
	}
	if !wasOpen && len(m.committed) == 0 {
		return typed, false
	}
	// An ordinary letter is also committed, but its key is still the game's.
	return m.committed, handled && (composing || wasComposing)
}
