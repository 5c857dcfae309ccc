//go:build platforms

package platforms

import (
	"os/exec"
	"testing"

	"github.com/sortie/sortie/testrig/samples"
)

// exactPackages have tests that compare a long computation, such as the physics scene, with its known bits.
var exactPackages = []string{"./geom", "./engine", "./engine/physics", "./engine/light", "./engine/nav", "./engine/particle"}

// recordGame has the autopilot win a whole game on this processor, once for all tests.
func recordGame(t *testing.T) (replay string, want result) {
	t.Helper()
	program := linuxHeadless.build(t, game)
	replay = shared(t, "game.replay", func(path string) *exec.Cmd {
		return exec.Command(program, "-demo", "-uncapped", "-seed", "2", "-record", path)
	})
	want = reportOf(t, exec.Command(program), "-replay", replay)
	if want.State != "won" {
		t.Fatalf("the replay does not reach the end of the game: %+v", want)
	}
	return replay, want
}

func TestOtherProcessorsGetTheSameBits(t *testing.T) {
	replay, want := recordGame(t)
	// The kernel runs 386 programs itself, so env is all that they need.
	for processor, emulator := range map[string]string{"arm64": "qemu-aarch64-static", "386": "env"} {
		t.Run(processor, func(t *testing.T) {
			other := target{"linux", processor, "headless"}
			runner := samples.Program(t, emulator)
			t.Run("the game's replay", func(t *testing.T) {
				got := reportOf(t, exec.Command(runner, other.build(t, game)), "-replay", replay)
				t.Logf("%+v", got)
				if got != want {
					t.Errorf("want %+v", want)
				}
			})
			t.Run("physics and the other parts", func(t *testing.T) {
				args := []string{"-v", "-vet=off", "-ldflags=-s -w", "-exec", runner, "-run", "SameBits|Replay"}
				runTests(t, other.goCommand("test", append(args, exactPackages...)...), "TestSameBitsOnEveryProcessor")
			})
		})
	}
}
