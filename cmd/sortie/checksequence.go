package main

import "github.com/sortie/sortie/engine/sequence"

// checkSequence checks a script, with the sounds and music that it names. Its actors and functions are the game's, and unknown here.
func checkSequence(s subject) (facts, error) {
	sequence.Register(s.manager)
	return checkAs[sequence.Script](s)
}
