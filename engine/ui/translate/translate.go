// Package translate makes menus and dialogue follow the language of a [locale.Locale].
//
//	translate.Install(e, words, menu, box.UI)
//	box.Translate = translate.Lines(e, words, sequences)
//
// It is apart from package ui so that a game in one language does not link package locale.
package translate

import (
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/locale"
	"github.com/sortie/sortie/engine/sequence"
	"github.com/sortie/sortie/engine/touch"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/engine/ui/controls"
	"github.com/sortie/sortie/runtime/input"
)

// actionPrefix starts the key of an action's name.
const actionPrefix = "action."

// Install adds a system called "translate" to e's Frame phase, which gives each menu the language's
// font and direction. The ready-made pages then take their words from the language's file, where it has them.
func Install(e *engine.Engine, words *locale.Locale, menus ...*ui.UI) {
	for _, u := range menus {
		u.Translate = func(key, english string) string { return lookUp(words, key, english) }
	}
	follow := func() {
		for _, u := range menus {
			u.Font = words.Font()
			u.Direction = words.Direction()
		}
	}
	follow()
	e.Add(engine.Frame, "translate", follow)
}

func lookUp(words *locale.Locale, key, otherwise string) string {
	if words.Has(key) {
		return words.Text(key)
	}
	return otherwise
}

// Buttons adds a system called "translate buttons" to e's Frame phase. It labels each button
// on the screen with the message "action." and its action's name, where there is one. Define the actions first.
func Buttons(e *engine.Engine, words *locale.Locale, screen *touch.Controls) {
	keys := map[*touch.Button]string{}
	for _, button := range []input.PadButton{
		input.PadSouth, input.PadEast, input.PadWest, input.PadNorth, input.PadLeftBumper, input.PadRightBumper, input.PadStart, input.PadBack,
	} {
		if name := e.Actions.BoundTo(engine.TouchButton(button)); name != "" {
			keys[screen.Button(button)] = actionPrefix + name
		}
	}
	e.Add(engine.Frame, "translate buttons", func() {
		screen.Font = words.Font()
		for button, key := range keys {
			button.Label = lookUp(words, key, button.Label)
		}
	})
}

// Lines returns the Translate function of a dialogue box. It gives the message of a text's key, or "" if there is none.
//
// A message's arguments are the text's flags, of which the first also chooses the plural form, and the actions
// that are defined by now. {{.jump}} shows the key or button of the action "jump" on the device last used or,
// on a touch screen, the message "action.jump".
func Lines(e *engine.Engine, words *locale.Locale, sequences *sequence.System) func(text sequence.Text) string {
	l := &lines{engine: e, words: words, sequences: sequences, prompts: controls.Prompts{Actions: e.Actions}}
	for _, name := range e.Actions.Names() {
		l.actions = append(l.actions, action{name, actionPrefix + name})
	}
	return l.translate
}

type lines struct {
	engine    *engine.Engine
	words     *locale.Locale
	sequences *sequence.System
	prompts   controls.Prompts
	actions   []action
	// args is scratch for one look-up.
	args []locale.Arg
}

type action struct{ name, key string }

func (l *lines) translate(text sequence.Text) string {
	if !l.words.Has(text.Key) {
		return ""
	}
	l.args = l.args[:0]
	for i, flag := range text.Args {
		value := int(l.sequences.Flags().Get(flag))
		l.args = append(l.args, locale.Int(flag, value))
		if i == 0 {
			l.args = append(l.args, locale.Count(value))
		}
	}
	for i, a := range l.actions {
		label, _ := l.prompts.Label(l.engine.Runtime, engine.Action(i))
		if label == "" || l.engine.Runtime.LastSource() == input.SourceTouch {
			label = lookUp(l.words, a.key, a.name)
		}
		l.args = append(l.args, locale.String(a.name, label))
	}
	return l.words.Markup(text.Key, l.args...)
}
