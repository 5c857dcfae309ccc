package speaker

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sortie/sortie/runtime/internal/mixer"
	"github.com/sortie/sortie/testrig/samples"
	"github.com/sortie/sortie/testrig/soundtest"
)

const (
	playerVariable = "SORTIE_TEST_PLAYER"
	hertz          = 1000
)

// The server is chosen by a process's environment, so the tests play in copies of themselves.
func TestMain(m *testing.M) {
	if os.Getenv(playerVariable) != "" {
		obey()
		return
	}
	os.Exit(m.Run())
}

// obey carries out one command a line, and answers each with a number.
func obey() {
	m := mixer.New()
	s := Open(m)
	defer s.Close()
	tone := mixer.Clip{Samples: soundtest.Sine(hertz, 0.5, mixer.Rate, mixer.Rate/10), Channels: 1}
	loop := mixer.Options{Volume: 1, Pitch: 1, Pan: -1, Loop: true}
	for commands := bufio.NewScanner(os.Stdin); commands.Scan(); {
		answer := 0
		switch commands.Text() {
		case "loop":
			m.Play(tone, loop)
		case "crowd":
			for range 64 {
				m.Play(tone, loop)
			}
		case "work": // keeps one more core busy, and the collector
			go func() {
				for {
					soundtest.Sine(hertz, 1, mixer.Rate, 1<<16)
				}
			}()
		case "stop":
			m.Stop(mixer.All(mixer.Effects), 0)
		case "once": // answers when it has ended, with the milliseconds that it took
			start := time.Now()
			for id := m.Play(tone, mixer.Options{Volume: 1, Pitch: 0.5}); m.Status(id).Active; {
				time.Sleep(time.Millisecond)
			}
			answer = int(time.Since(start).Milliseconds())
		case "spare": // answers with the processors beyond the number of cores
			answer = runtime.GOMAXPROCS(0) - runtime.NumCPU()
		case "close":
			s.Close()
		}
		fmt.Println(answer)
	}
}

// A rig runs programs that can reach no sound device but its own server.
type rig struct {
	t           testing.TB
	dir, socket string
}

func newRig(t testing.TB) rig {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "asound.conf"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	return rig{t, dir, filepath.Join(dir, "s")}
}

type process struct {
	*exec.Cmd
	t   testing.TB
	in  io.WriteCloser
	out io.Reader
}

func (r rig) start(program string, args ...string) process {
	p := process{Cmd: exec.Command(program, args...), t: r.t}
	p.Env = []string{"HOME=" + r.dir, "XDG_RUNTIME_DIR=" + r.dir, "PULSE_SERVER=unix:" + r.socket,
		"ALSA_CONFIG_PATH=" + filepath.Join(r.dir, "asound.conf"), playerVariable + "=1"}
	p.Stderr = new(strings.Builder)
	var err error
	p.in, err = p.StdinPipe()
	if err == nil {
		p.out, err = p.StdoutPipe()
	}
	if err == nil {
		err = p.Start()
	}
	if err != nil {
		r.t.Fatal(err)
	}
	// A test that waits for what never comes fails on the closed pipe.
	watchdog := time.AfterFunc(2*time.Minute, func() { _ = p.Process.Kill() })
	r.t.Cleanup(func() {
		watchdog.Stop()
		_ = p.Process.Kill()
		_ = p.Wait()
	})
	return p
}

func (r rig) player() process { return r.start(os.Args[0]) }

// server starts PulseAudio with a null sink, and a recording of that sink.
func (r rig) server() (server *exec.Cmd, recorder process) {
	server = soundtest.StartServer(r.t, r.socket)
	recorder = r.start(samples.Program(r.t, "parec"), "-d", "out.monitor", "--raw", "--format=float32le", "--rate=48000", "--channels=2", "--latency-msec=5")
	recorder.record(1)
	return server, recorder
}

// blockDevice starts PulseAudio with a sink that takes 2,048 frames at a time: a pipe of
// one page, for mono 16-bit samples. It returns a function that plays the next block, in real time.
func (r rig) blockDevice() (nextBlock func() []float32) {
	const frames, setPipeSize = 2048, 1031
	name := filepath.Join(r.dir, "pipe")
	if err := syscall.Mkfifo(name, 0o600); err != nil {
		r.t.Fatal(err)
	}
	pipe, err := os.OpenFile(name, os.O_RDWR, 0)
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(func() { pipe.Close() })
	if _, _, errno := syscall.Syscall(syscall.SYS_FCNTL, pipe.Fd(), setPipeSize, 2*frames); errno != 0 {
		r.t.Fatal(errno)
	}
	soundtest.StartServerWith(r.t, r.socket, "module-pipe-sink sink_name=out rate=48000 channels=1 format=s16le file="+name)
	return func() []float32 {
		// A device that was kept waiting does not hurry to catch up.
		time.Sleep(frames * time.Second / mixer.Rate)
		var block [frames]int16
		if err := binary.Read(pipe, binary.LittleEndian, &block); err != nil {
			r.t.Fatal(err)
		}
		samples := make([]float32, frames)
		for i, sample := range block {
			samples[i] = float32(sample) / (1 << 15)
		}
		return samples
	}
}

func (p process) ask(command string) (answer int) {
	p.t.Helper()
	fmt.Fprintln(p.in, command)
	if _, err := fmt.Fscanln(p.out, &answer); err != nil {
		p.t.Fatalf("%s: %v", command, err)
	}
	return answer
}

func (p process) quit() {
	p.t.Helper()
	p.in.Close()
	if err := p.Wait(); err != nil || fmt.Sprint(p.Stderr) != "" && !hasALSA() {
		p.t.Errorf("the player ended with %v, and printed %q", err, p.Stderr)
	}
}

func (p process) record(frames int) (left, right []float32) {
	p.t.Helper()
	b := make([]byte, frames*mixer.FrameBytes)
	if _, err := io.ReadFull(p.out, b); err != nil {
		p.t.Fatalf("the recording ended before what was expected: %v", err)
	}
	return soundtest.Split(soundtest.Floats(b))
}

// recordToNow returns the left channel of all that is waiting in the recording.
func (p process) recordToNow() (heard []float32) {
	p.t.Helper()
	for {
		start := time.Now()
		left, _ := p.record(960)
		heard = append(heard, left...)
		if time.Since(start) > 10*time.Millisecond {
			return heard
		}
	}
}

// awaitTone records until 150 ms, which takes in a loop point, is a pure tone of
// some level on the left. A busy machine may drop out before that.
func (p process) awaitTone(level float64) {
	p.t.Helper()
	for {
		left, right := p.record(7200)
		if soundtest.Peak(left) > 1 || soundtest.Peak(right) != 0 {
			p.t.Fatalf("peaks of %g and %g", soundtest.Peak(left), soundtest.Peak(right))
		}
		if got, rest := soundtest.Tone(left, hertz, mixer.Rate); got > level-0.01 && got < level+0.01 && rest < -80 {
			return
		}
	}
}

// awaitSilence returns what is recorded until 50 ms is silent.
func (p process) awaitSilence() (heard []float32) {
	p.t.Helper()
	for {
		left, _ := p.record(2400)
		heard = append(heard, left...)
		if soundtest.Peak(left) == 0 {
			return heard
		}
	}
}
