//go:build (!linux && !js) || android

package speaker

// play plays until the speaker is closed. oto itself follows these systems' default device as it changes.
func (s *speaker) play() {
	if s.playOnOto() != nil {
		s.noteNoDevice()
	}
}
