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
	// Net is left out unless the game has been online.
	Net netReport `json:"net,omitzero"`
}

type netReport struct {
	Route        string `json:"route"`
	Rollbacks    int    `json:"rollbacks"`
	StalledTicks int    `json:"stalled_ticks"`
	Repairs      int    `json:"repairs"`
	SentBytes    int64  `json:"sent_bytes"`
}

func (a *app) report() report {
	e, s := a.engine, a.game.Session
	net := a.match.Stats()
	r := report{
		Backend: e.Runtime.Capabilities().Backend, Ticks: e.Ticks(), Stage: s.Stage, Score: s.Score(), Lives: s.Lives(),
		State: "playing", Checksum: fmt.Sprintf("%016x", e.World.Checksum()),
		Net: netReport{net.Route, net.Rollbacks, net.StalledTicks, net.Repairs, net.SentBytes},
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
