package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

const (
	gamePackage = "./cmd/rtype"
	gameStages  = 4
	// quickTicks is how much of each stage the quick form plays.
	quickTicks = 600
	// refreshRate is that of the display on which the game's frames are counted.
	refreshRate = 60
	// startFrames are the first second, which is not counted. The rest of the game loads in it, behind the title in ordinary play.
	startFrames = refreshRate
)

// gameFrame is an element of what the game's -benchmark writes.
type gameFrame struct {
	Stage        int     `json:"stage"`
	Milliseconds float64 `json:"ms"`
}

// game has the autopilot play in the game's own window, really drawn, and prints a row for each stage.
func (b *bench) game() error {
	for i, p := range onBothBackends("", gamePackage) {
		name := "The game on " + [...]string{"GLFW", "Ebitengine"}[i]
		if !b.chooses(name, true) {
			continue
		}
		frames, err := b.playGame(p)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		var stages [gameStages][]float64
		for _, frame := range frames {
			stages[frame.Stage-1] = append(stages[frame.Stage-1], frame.Milliseconds)
		}
		cells := []string{name}
		for stage, times := range stages {
			if len(times) == 0 {
				return fmt.Errorf("%s: the autopilot did not reach stage %d", name, stage+1)
			}
			cells = append(cells, fmt.Sprintf("%.1f ms, %.0f a second", median(times), slowestHalfSecond(times)))
		}
		b.printRow("Median frame, and slowest half second | Stage 1 | Stage 2 | Stage 3 | Stage 4", cells...)
	}
	return nil
}

// playGame returns the frames of a whole game, or in the quick form those of the start of each stage.
func (b *bench) playGame(p program) ([]gameFrame, error) {
	files, err := b.build(p)
	if err != nil {
		return nil, err
	}
	if !b.quick {
		return b.play(files[0])
	}
	var all []gameFrame
	for stage := 1; stage <= gameStages; stage++ {
		frames, err := b.play(files[0], "-stage", fmt.Sprint(stage), "-ticks", fmt.Sprint(quickTicks))
		if err != nil {
			return nil, err
		}
		all = append(all, frames...)
	}
	return all, nil
}

func (b *bench) play(file string, args ...string) ([]gameFrame, error) {
	output := filepath.Join(b.dir, "frames.json")
	if err := b.command(file, append(args, "-demo", "-seed", "1", "-benchmark", output)...).Run(); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(output)
	if err != nil {
		return nil, err
	}
	var frames []gameFrame
	err = json.Unmarshal(data, &frames)
	return frames[min(startFrames, len(frames)):], err
}

// slowestHalfSecond returns the lowest rate of frames over any half second, given their lengths in
// milliseconds. No frame counts as shorter than the display's, so quick ones never make up for a stall.
func slowestHalfSecond(lengths []float64) float64 {
	const halfSecond = 500
	shown := func(i int) float64 { return max(lengths[i], 1000.0/refreshRate) }
	slowest := float64(refreshRate)
	first, span := 0, 0.0
	for last := range lengths {
		span += shown(last)
		for ; span >= halfSecond; first++ {
			slowest = min(slowest, float64(last-first+1)*1000/span)
			span -= shown(first)
		}
	}
	return slowest
}
