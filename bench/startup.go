package main

import (
	"fmt"
	"slices"
	"time"
)

// startUp times whole processes that show one frame and end.
func (b *bench) startUp() error {
	if !b.chooses("start-up", false) {
		return nil
	}
	plain, sortie := row{scene: "empty"}.packages()
	files, err := b.build(slices.Concat([]program{{pkg: plain}}, onBothBackends("", sortie), onBothBackends("", gamePackage))...)
	if err != nil {
		return err
	}
	times, err := inTurn(b.rounds, files, func(file string) (float64, error) {
		cmd := b.command(file, "-ticks", "1")
		if slices.Contains(files[:3], file) {
			cmd = b.command(file, "-frames", "1", "empty")
		}
		start := time.Now()
		err := cmd.Run()
		return inMilliseconds(time.Since(start)), err
	})
	if err != nil {
		return fmt.Errorf("start-up: %w", err)
	}
	whole := func(times []float64) string { return fmt.Sprintf("%.0f ms", median(times)) }
	beyond := func(empty, game []float64) string {
		more := medianOfPairs(empty, game, func(empty, game float64) float64 { return game - empty })
		return fmt.Sprintf("%s, %.0f more", whole(game), more)
	}
	const heading = "Start, one frame and exit | Plain Ebitengine | GLFW backend | Ebitengine backend"
	b.printRow(heading, "An empty window", whole(times[0]), whole(times[1]), whole(times[2]))
	b.printRow(heading, "The game's title screen", "", beyond(times[1], times[3]), beyond(times[2], times[4]))
	return nil
}
