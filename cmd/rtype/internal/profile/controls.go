package profile

import "github.com/sortie/sortie/engine"

// LoadControls gives the actions the player's own bindings.
func (p *Profile) LoadControls(actions *engine.Actions) {
	p.load(controlsFile, func([]byte) error { return actions.Load(p.files, controlsFile) })
}

// ChangeControls calls change, which rebinds actions, and stores the result. The actions first take up
// what another copy of the game has stored, unless that would undo a change that could not be written.
func (p *Profile) ChangeControls(actions *engine.Actions, change func()) {
	stored := actions
	if p.unsavedControls {
		stored = new(engine.Actions)
	}
	read := func([]byte) error { return stored.Load(p.files, controlsFile) }
	changed := false
	written := p.update(controlsFile, read, func() error {
		change()
		changed = true
		return actions.Save(p.files, controlsFile)
	})
	if !changed {
		change()
	}
	p.unsavedControls = !written
}
