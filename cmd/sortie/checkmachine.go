package main

import (
	"slices"

	"github.com/sortie/sortie/engine/anim"
)

func isMachine(keys jsonKeys) bool {
	return slices.Contains(keys, "sheet") && slices.Contains(keys, "states")
}

// checkMachine checks a state machine of animations against its sheet.
func checkMachine(s subject) (facts, error) {
	anim.Register(s.manager)
	return checkAs[anim.Machine](s)
}
