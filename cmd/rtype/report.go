package main

import (
	"fmt"

	"github.com/sortie/sortie/cmd/rtype/internal/rules"
)

// report is what -report prints.
type report struct {
	Backend  string `json:"backend"`
	Ticks    uint64 `json:"ticks"`
	Stage    int    `json:"stage"`
	Score    int    `json:"score"`
	Lives    int    `json:"lives"`
	State    string `json:"state"`
	Checksum string `json:"checksum"`
}

func (a *app) report() report {
	e, s := a.engine, a.game.Session
	r := report{
		Backend: e.Runtime.Capabilities().Backend, Ticks: e.Ticks(), Stage: s.Stage, Score: s.Score(), Lives: s.Lives(),
		State: "playing", Checksum: fmt.Sprintf("%016x", e.World.Checksum()),
	}
	switch s.Phase {
	case rules.Won:
		r.State = "won"
	case rules.Lost:
		r.State = "lost"
	default:
	}
	return r
}
