//go:build !js && !windows && !darwin

package locale

// systemLanguages lists the player's languages, best first.
func systemLanguages() []string { return environmentLanguages() }
