//go:build !linux

package ebiten

// awaitIdleDriver does nothing: only Mesa on Linux is known to need it.
func awaitIdleDriver() {}
