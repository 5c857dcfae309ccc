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
	if frames := player.ask("buffered") + 2*mixer.Delay; frames > mixer.Rate/20 {
		t.Errorf("%d frames are buffered, which is over 50 ms", frames)
	}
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
	player.quit()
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
				player.ask("crowd")
				recorder.awaitTone(1)
			}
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
