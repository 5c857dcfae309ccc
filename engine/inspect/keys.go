package inspect

import (
	"slices"

	"github.com/sortie/sortie/runtime/input"
)

// claim divides the input between the inspector and the game. While it is open
// the inspector has the mouse. It has the keyboard while one of its widgets has
// the focus, or one of its shortcuts is down. Gamepads stay with the game.
type claim struct{ ours input.Devices }

func (c *claim) notOurs() input.Devices { return input.AllDevices &^ c.ours }

type shortcut struct {
	key input.Key
	// letter is used with Control, and found by its label, so that it follows the player's layout.
	letter string
	run    func(*Inspector)
}

func shortcutTable() [11]shortcut {
	return [...]shortcut{
		{key: input.KeyF2, run: func(in *Inspector) { in.bare = !in.bare }},
		{key: input.KeyF5, run: (*Inspector).togglePause},
		{key: input.KeyF6, run: (*Inspector).stepBack},
		{key: input.KeyF7, run: (*Inspector).step},
		{key: input.KeyTab, run: func(*Inspector) {}}, // the widgets act on it
		{key: input.KeyDelete, run: (*Inspector).deleteSelected},
		{letter: "D", run: (*Inspector).duplicateSelected},
		{letter: "F", run: (*Inspector).find},
		{letter: "S", run: (*Inspector).askToSave},
		{letter: "Y", run: (*Inspector).redo},
		{letter: "Z", run: (*Inspector).undoOrRedo},
	}
}

func (in *Inspector) held(keys ...input.Key) bool { return slices.ContainsFunc(keys, in.rt.IsKeyHeld) }

func (in *Inspector) shortcutOf(key input.Key) (shortcut, bool) {
	control := in.held(input.KeyControlLeft, input.KeyControlRight, input.KeyMetaLeft, input.KeyMetaRight)
	for _, s := range shortcutTable() {
		if s.key == key || control && s.letter != "" && in.rt.KeyLabel(key) == s.letter {
			return s, true
		}
	}
	return shortcut{}, false
}

// takeInput runs first in each frame. It is all that runs while the inspector is closed.
func (in *Inspector) takeInput() {
	in.refreshPrefabs()
	toggled := in.rt.KeyWentDown(in.options.Key)
	if toggled {
		in.SetOpen(!in.open)
	}
	c := &in.claim
	c.ours = 0
	if in.open {
		c.ours = input.Pointer
	}
	if toggled || in.open && in.wantsKeyboard() {
		c.ours |= input.Keyboard
	}
	if c.ours != 0 {
		in.rt.BlockInput(c.ours)
	}
}

func (in *Inspector) wantsKeyboard() bool {
	if in.ui.Focused() || in.dialog.isOpen() || in.form.pick != nil {
		return true
	}
	for key := input.KeyNone + 1; key < input.KeyCount; key++ {
		// Asking about any other key would take it from a browser's shortcuts.
		if _, ok := in.shortcutOf(key); ok && in.rt.IsKeyHeld(key) {
			return true
		}
	}
	return false
}

func (in *Inspector) shortcuts() {
	for _, e := range in.rt.Events() {
		if e.Kind != input.KeyPressed || in.dialog.isOpen() {
			continue
		}
		// A field that is taking text has its own use for all but the function keys.
		if s, ok := in.shortcutOf(e.Key); ok && (!in.ui.Typing() || input.KeyF1 <= s.key && s.key <= input.KeyF24) {
			s.run(in)
		}
	}
}

func (in *Inspector) undoOrRedo() {
	if in.held(input.KeyShiftLeft, input.KeyShiftRight) {
		in.redo()
	} else {
		in.undo()
	}
}

func (in *Inspector) undo() { in.retrace("Undid ", in.editor.done, in.editor.undo) }
func (in *Inspector) redo() { in.retrace("Redid ", in.editor.undone, in.editor.redo) }

func (in *Inspector) retrace(verb string, edits []edit, step func() (string, error)) {
	if len(edits) == 0 {
		return
	}
	in.do(func() error {
		name, err := step()
		if name != "" {
			in.notice.show(verb+name, false)
		}
		return err
	})
}

func (in *Inspector) deleteSelected() {
	if e := in.selection.entity; in.world.Alive(e) {
		in.do(func() error { return in.editor.despawn(e) })
	}
}

func (in *Inspector) duplicateSelected() {
	if e := in.selection.entity; in.world.Alive(e) {
		in.do(func() error {
			in.Select(in.editor.duplicate(e))
			return nil
		})
	}
}

func (in *Inspector) find() {
	in.tab = entitiesTab
	in.list.find = true
	in.bare = false
}
