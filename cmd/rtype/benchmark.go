package main

import (
	"encoding/json"
	"io"

	"github.com/sortie/sortie/engine"
)

// frameLog is what -benchmark writes.
type frameLog []timedFrame

type timedFrame struct {
	Tick         uint64  `json:"tick"`
	Stage        int     `json:"stage"`
	Milliseconds float64 `json:"ms"`
}

// timeFrames has the game draw every tick without waiting, and log the length of each frame.
func (a *app) timeFrames(log *frameLog) {
	e := a.engine
	e.TicksPerFrame = 1
	e.Runtime.SetVSync(false)
	e.Add(engine.Frame, "benchmark", func() {
		if e.Runtime.FrameCount() > 0 {
			*log = append(*log, timedFrame{e.Ticks(), a.game.Session.Stage, e.Runtime.FrameTime().Seconds() * 1000})
		}
	})
}

func (l frameLog) encode(w io.Writer) error { return json.NewEncoder(w).Encode(l) }
