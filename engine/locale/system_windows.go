package locale

import "golang.org/x/sys/windows"

// systemLanguages lists the player's languages, best first.
func systemLanguages() []string {
	names, _ := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME) // With none, the game shows its source language.
	return names
}
