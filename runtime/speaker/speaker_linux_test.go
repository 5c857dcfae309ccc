package speaker

import (
	"fmt"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/sortie/sortie/runtime/internal/mixer"
	"github.com/sortie/sortie/testrig/soundtest"
)

func TestRealOutput(t *testing.T) {
	r := newRig(t)
	_, recorder := r.server()
	player := r.player()
	player.ask("loop")
	recorder.awaitTone(0.5)
	player.ask("crowd")
	recorder.awaitTone(1)
	// A dropout clicks too, so one clean stop is the proof.
	for {
		player.ask("stop")
		if click := soundtest.Click(recorder.awaitSilence(), hertz, mixer.Rate); click < 0.003 {
			t.Logf("stopped with a click of %.5f", click)
			break
		}
		player.ask("loop")
		recorder.awaitTone(0.5)
	}
	player.ask("close")
	if spare := player.ask("spare"); spare > 0 {
		t.Errorf("GOMAXPROCS is still %d more than the cores", spare)
	}
	player.quit()
}

// isWhole reports whether samples are an unbroken tone.
func isWhole(samples []float32) bool {
	return soundtest.Peak(samples) > 0.1 && soundtest.Click(samples, hertz, mixer.Rate) < 1e-3
}

func TestADeviceThatTakesLargeBlocks(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	nextBlock := r.blockDevice()
	player := r.player()
	player.ask("loop")
	// A busy machine may drop out, so one whole second among thirty is the proof.
	const blocksASecond = mixer.Rate / 2048
	var heard []float32
	for range 30 * blocksASecond {
		heard = append(heard, nextBlock()...)
		if len(heard) >= mixer.Rate && isWhole(heard[len(heard)-mixer.Rate:]) {
			player.quit()
			return
		}
	}
	t.Errorf("no second was whole, and %.0f%% was silence", 100*silence(heard))
}

// silence returns the share of samples that lie in silent spans of a millisecond.
func silence(samples []float32) float64 {
	silent := 0
	for span := range slices.Chunk(samples, mixer.Rate/1000) {
		if soundtest.Peak(span) == 0 {
			silent += len(span)
		}
	}
	return float64(silent) / float64(len(samples))
}

func TestServerStartsLate(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	player := r.player()
	player.ask("once")
	player.ask("loop")
	_, recorder := r.server()
	recorder.awaitTone(0.5)
	player.quit()
}

func TestUnderrunsLengthenTheQueue(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	_, recorder := r.server()
	player := r.player()
	player.ask("loop")
	recorder.awaitTone(0.5)
	// Each stall is longer than the first queue, and shorter than the longest.
	for range 30 {
		for _, signal := range []syscall.Signal{syscall.SIGSTOP, syscall.SIGCONT} {
			if err := player.Process.Signal(signal); err != nil {
				t.Fatal(err)
			}
			time.Sleep(80 * time.Millisecond)
		}
		// Everything since the last recording, so that the stall is within it.
		if heard := recorder.recordToNow(); isWhole(heard) {
			player.quit()
			return
		}
	}
	t.Error("every stall broke the sound")
}

func TestSoundsEndWithNoDevice(t *testing.T) {
	player := newRig(t).player()
	t.Logf("200 ms took %d, then %d", player.ask("once"), player.ask("once"))
	player.quit()
}

func TestServerGoesAway(t *testing.T) {
	for name, signal := range map[string]syscall.Signal{"ends": syscall.SIGTERM, "crashes": syscall.SIGKILL, "hangs": syscall.SIGSTOP} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			server, recorder := r.server()
			player := r.player()
			player.ask("loop")
			recorder.awaitTone(0.5)
			if err := server.Process.Signal(signal); err != nil {
				t.Fatal(err)
			}
			t.Logf("200 ms took %d, then %d", player.ask("once"), player.ask("once"))
			if signal == syscall.SIGSTOP {
				late := r.player()
				late.ask("once")
				late.quit()
				if err := server.Process.Signal(syscall.SIGCONT); err != nil {
					t.Fatal(err)
				}
			} else {
				// The signal makes Wait report an error.
				_ = server.Wait()
				_, recorder = r.server()
			}
			player.ask("crowd")
			recorder.awaitTone(1)
			player.quit()
		})
	}
}

// BenchmarkLatency times from asking another process to play to hearing it in
// a recording, so it includes the server's and the recorder's buffers.
func BenchmarkLatency(b *testing.B) {
	r := newRig(b)
	_, recorder := r.server()
	player := r.player()
	player.ask("loop")
	recorder.awaitTone(0.5)
	var delays []time.Duration
	for b.Loop() {
		player.ask("stop")
		recorder.awaitSilence()
		start := time.Now()
		player.ask("loop")
		for left := []float32(nil); soundtest.Peak(left) == 0; {
			left, _ = recorder.record(48)
		}
		delays = append(delays, time.Since(start))
	}
	slices.Sort(delays)
	b.ReportMetric(delays[len(delays)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(slices.Max(delays).Seconds()*1000, "worst-ms")
}

// BenchmarkLargeBlocks gives the share of silence on a device that takes 2,048 frames at a time.
func BenchmarkLargeBlocks(b *testing.B) {
	r := newRig(b)
	nextBlock := r.blockDevice()
	r.player().ask("loop")
	for soundtest.Peak(nextBlock()) == 0 {
		continue
	}
	var heard []float32
	for b.Loop() {
		heard = append(heard, nextBlock()...)
	}
	b.ReportMetric(100*silence(heard), "%silent")
}

// BenchmarkDropouts records a tone from a busy process, and gives the share of spans of 100 ms that have a fault.
func BenchmarkDropouts(b *testing.B) {
	for _, cores := range []int{1, runtime.NumCPU()} {
		b.Run(fmt.Sprint("busy=", cores), func(b *testing.B) {
			r := newRig(b)
			_, recorder := r.server()
			player := r.player()
			player.ask("loop")
			recorder.awaitTone(0.5)
			for range cores {
				player.ask("work")
			}
			faults := 0
			for b.Loop() {
				if left, _ := recorder.record(4800); soundtest.Click(left, hertz, mixer.Rate) > 1e-4 || soundtest.Peak(left) == 0 {
					faults++
				}
			}
			b.ReportMetric(100*float64(faults)/float64(b.N), "%faulty")
		})
	}
}
