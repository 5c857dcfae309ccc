package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"
)

// cpuFrames multiplies the frames of a row that is not drawn when processor time is taken, to outweigh the noise of starting a process.
const cpuFrames = 20

// inTurn returns each program's time in each round. The programs take turns, so that the machine's noise affects all alike.
func inTurn[Program any](rounds int, programs []Program, measure func(Program) (float64, error)) ([][]float64, error) {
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

// command returns a command that leaves the user's settings alone.
func (b *bench) command(file string, args ...string) *exec.Cmd {
	cmd := exec.Command(file, args...)
	cmd.Env = append(os.Environ(), "XDG_CONFIG_HOME="+b.dir, "XDG_DATA_HOME="+b.dir)
	cmd.Stderr = os.Stderr
	return cmd
}

// frameTime returns the milliseconds that a frame of a row takes. The command line may start with more than a program's file.
func (b *bench) frameTime(r row, file string, args ...string) (float64, error) {
	if !b.cpu {
		length, _, err := b.drawFrames(r, r.frames, file, args)
		return length, err
	}
	_, start, err := b.drawFrames(r, 2, file, args)
	if err != nil {
		return 0, err
	}
	frames := r.frames
	if !r.drawn {
		frames *= cpuFrames
	}
	_, all, err := b.drawFrames(r, 2+frames, file, args)
	return (all - start) / float64(frames), err
}

// drawFrames returns the milliseconds of a program's median frame, and of the whole process's processor time.
func (b *bench) drawFrames(r row, frames int, file string, args []string) (length, processor float64, err error) {
	cmd := b.command(file, slices.Concat(args, r.arguments(frames))...)
	// With this setting Mesa accepts every call and draws nothing, so only the program's own work is timed.
	cmd.Env = append(cmd.Env, fmt.Sprint("GALLIUM_NOOP=", !r.drawn))
	// Mesa 22 gives that driver a thread of its own, with which it crashes in some uploads of vertices.
	cmd.Env = append(cmd.Env, "GALLIUM_THREAD=0")
	out, err := cmd.Output()
	if err != nil {
		return 0, 0, fmt.Errorf("%w\n%s", err, out)
	}
	var result struct {
		Median float64 `json:"median_ms"`
	}
	err = json.Unmarshal(out, &result)
	return result.Median, inMilliseconds(cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()), err
}

func inMilliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// medianOfPairs compares two programs round by round.
func medianOfPairs(a, b []float64, compare func(a, b float64) float64) float64 {
	results := make([]float64, len(a))
	for i := range results {
		results[i] = compare(a[i], b[i])
	}
	return median(results)
}
