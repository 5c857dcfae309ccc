package main

import (
	"slices"
	"testing"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/history"
)

// BenchmarkHistory times the recording of each tick of the autopilot's first two minutes.
func BenchmarkHistory(b *testing.B) {
	var times []time.Duration
	var total time.Duration
	var most int
	for b.Loop() {
		a, _ := start(b, "-demo")
		e, h := a.engine, history.Install(a.engine)
		e.Profile = true
		for range 120 * engine.TickRate {
			e.StepPlayer()
			for s := range e.Systems() {
				if s.Name == "history" {
					times = append(times, s.Time)
					total += s.Time
					most = max(most, h.Bytes())
				}
			}
		}
	}
	slices.Sort(times)
	percent := func(d time.Duration) float64 { return 100 * d.Seconds() * engine.TickRate }
	b.ReportMetric(percent(total)/float64(len(times)), "mean-%frame")
	b.ReportMetric(percent(times[len(times)*999/1000]), "p99.9-%frame")
	b.ReportMetric(float64(most)/(1<<20), "MiB")
}
