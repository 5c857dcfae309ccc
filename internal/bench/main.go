// Bench times both windowed backends beside plain Ebitengine, and prints a table
// of ratios. Run it with `make bench`. Arguments choose rows by part of their name.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// rounds is how often each program runs. They take turns, so that a slow spell of the machine hits all alike.
const rounds = 9

type row struct {
	name string
	// scene is "" for the sprite benchmark.
	scene         string
	count, frames int
	drawn         bool
}

var rows = []row{
	{"50,000 sprites", "", 50000, 30, false},
	{"500,000 sprites", "", 500000, 8, false},
	{"1,000 sprites", "", 1000, 200, false},
	{"5,000 sprites, really drawn", "", 5000, 30, true},
	{"200 lines of text", "text", 200, 40, false},
	{"500 counters that change", "counters", 500, 40, false},
	{"4,000 shapes", "shapes", 1000, 30, false},
	{"400 target switches", "targets", 200, 40, false},
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(chosen []string) error {
	dir, err := os.MkdirTemp("", "sortie-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	sprites, err := build(dir, "./examples/bunnymark/plain", "./examples/bunnymark")
	if err != nil {
		return err
	}
	scenes, err := build(dir, "./internal/bench/plain", "./internal/bench/draw")
	if err != nil {
		return err
	}
	fmt.Println("| A frame of | Plain Ebitengine | GLFW backend | Ebitengine backend |\n|---|---|---|---|")
	for _, r := range rows {
		if len(chosen) > 0 && !slices.ContainsFunc(chosen, func(part string) bool { return strings.Contains(r.name, part) }) {
			continue
		}
		ms, speed, err := r.measure(map[bool][3]string{true: sprites, false: scenes}[r.scene == ""])
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %.2f ms | %.2f ms, %.2fx | %.2f ms, %.2fx |\n", r.name, ms[0], ms[1], speed[1], ms[2], speed[2])
	}
	return nil
}

// build returns the plain program, and then Sortie's on GLFW and on Ebitengine.
func build(dir, plain, sortie string) (programs [3]string, err error) {
	for i, target := range [][2]string{{plain, ""}, {sortie, "glfw"}, {sortie, ""}} {
		programs[i] = filepath.Join(dir, fmt.Sprint(filepath.Base(sortie), i))
		if out, err := exec.Command("go", "build", "-tags", target[1], "-o", programs[i], target[0]).CombinedOutput(); err != nil {
			return programs, fmt.Errorf("%w\n%s", err, out)
		}
	}
	return programs, nil
}

// measure returns each program's median, over the rounds, of its median frame and of its speed beside the first program.
func (r row) measure(programs [3]string) (medians, speeds [3]float64, err error) {
	var times, ratios [3][rounds]float64
	for round := range rounds {
		for i, program := range programs {
			cmd := exec.Command(program, "-json", "-n", fmt.Sprint(r.count), "-frames", fmt.Sprint(r.frames), r.scene)
			// Mesa then takes every call and draws nothing, which leaves the cost to the processor.
			cmd.Env, cmd.Stderr = append(os.Environ(), fmt.Sprint("GALLIUM_NOOP=", !r.drawn)), os.Stderr
			out, err := cmd.Output()
			if err != nil {
				return medians, speeds, fmt.Errorf("%s: %w", r.name, err)
			}
			var result struct {
				Median float64 `json:"median_ms"`
			}
			if err := json.Unmarshal(out, &result); err != nil {
				return medians, speeds, fmt.Errorf("%s: %w", r.name, err)
			}
			times[i][round] = result.Median
			ratios[i][round] = times[0][round] / result.Median
		}
	}
	for i := range times {
		slices.Sort(times[i][:])
		slices.Sort(ratios[i][:])
		medians[i], speeds[i] = times[i][rounds/2], ratios[i][rounds/2]
	}
	return medians, speeds, nil
}
