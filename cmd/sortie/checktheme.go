package main

import "github.com/sortie/sortie/engine/ui"

// checkTheme checks a theme, with the art, fonts and sounds that it names.
func checkTheme(s subject) (facts, error) {
	ui.Register(s.manager)
	return checkAs[ui.Theme](s)
}
