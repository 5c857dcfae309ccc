package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// build returns the plain program, if there is one, and then Sortie's on GLFW and on Ebitengine.
func build(dir, plain, sortie string) (programs [3]string, err error) {
	for i, target := range [][2]string{{plain, ""}, {sortie, "glfw"}, {sortie, ""}} {
		if target[0] == "" {
			continue
		}
		programs[i] = filepath.Join(dir, fmt.Sprint(filepath.Base(sortie), i))
		if out, err := exec.Command("go", "build", "-tags", target[1], "-o", programs[i], target[0]).CombinedOutput(); err != nil {
			return programs, fmt.Errorf("%w\n%s", err, out)
		}
	}
	return programs, nil
}

// inTurn returns each program's time in each round. The programs take turns, so that the machine's noise affects all alike.
func inTurn(rounds int, programs []string, measure func(program string) (float64, error)) ([][]float64, error) {
	times := make([][]float64, len(programs))
	for range rounds {
		for i, program := range programs {
			ms, err := measure(program)
			if err != nil {
				return nil, err
			}
			times[i] = append(times[i], ms)
		}
	}
	return times, nil
}

// frameTime returns the milliseconds of a program's median frame.
func (r row) frameTime(program string) (float64, error) {
	cmd := exec.Command(program, "-json", "-n", fmt.Sprint(r.count), "-frames", fmt.Sprint(r.frames), r.scene)
	// With this setting Mesa accepts every call and draws nothing, so only the program's own work is timed.
	cmd.Env = append(os.Environ(), fmt.Sprint("GALLIUM_NOOP=", !r.drawn))
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return 0, err
	}
	var result struct {
		Median float64 `json:"median_ms"`
	}
	err = json.Unmarshal(out, &result)
	return result.Median, err
}

// processTime returns the milliseconds from a program's start to its end. It keeps its settings in dir.
func processTime(dir, program string, args ...string) (float64, error) {
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), "XDG_CONFIG_HOME="+dir)
	cmd.Stderr = os.Stderr
	start := time.Now()
	err := cmd.Run()
	return time.Since(start).Seconds() * 1000, err
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// medianOfPairs compares two programs round by round.
func medianOfPairs(a, b []float64, compare func(a, b float64) float64) float64 {
	results := make([]float64, len(a))
	for i := range results {
		results[i] = compare(a[i], b[i])
	}
	return median(results)
}
