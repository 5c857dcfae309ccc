package profile

import "github.com/sortie/sortie/engine"

// LoadControls gives the actions the player's own bindings. Call it again just before a
// change, to take up what another copy of the game has stored. It never discards
// bindings that [Profile.SaveControls] could not write.
func (p *Profile) LoadControls(actions *engine.Actions) {
	if !p.unsavedControls {
		p.load(controlsFile, func([]byte) error { return actions.Load(p.files, controlsFile) })
	}
}

// SaveControls writes the bindings of the actions.
func (p *Profile) SaveControls(actions *engine.Actions) {
	check := func([]byte) error { return new(engine.Actions).Load(p.files, controlsFile) }
	p.unsavedControls = !p.update(controlsFile, check, func() error { return actions.Save(p.files, controlsFile) })
}
