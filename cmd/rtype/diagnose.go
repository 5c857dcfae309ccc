package main

import (
	"github.com/sortie/sortie/runtime/diagnose"
	"github.com/sortie/sortie/runtime/input"
)

// offerDiagnosis shows the report of -diagnose when F9 is pressed at the title, for a player who has no terminal.
func (a *app) offerDiagnosis() {
	rt := a.engine.Runtime
	if a.menus.Page() == "title" && rt.KeyWentDown(input.KeyF9) {
		diagnose.Show(rt, diagnose.Measure(rt))
	}
}
