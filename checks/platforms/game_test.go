//go:build platforms

package platforms

import (
	"encoding/json"
	"os/exec"
	"testing"
)

const gameTitle = "Ember Lance"

// result is what the game's -report prints, but for the backend's name.
type result struct {
	Ticks               uint64
	Stage, Score, Lives int
	State, Checksum     string
}

// reportOf runs the game, as fast as it goes, with further arguments.
func reportOf(t *testing.T, cmd *exec.Cmd, args ...string) (r result) {
	t.Helper()
	cmd.Args = append(cmd.Args, "-uncapped", "-report")
	cmd.Args = append(cmd.Args, args...)
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	must(t, err)
	must(t, json.Unmarshal(out, &r))
	if r.Ticks == 0 || r.Checksum == "" {
		t.Fatalf("the game reports %s", out)
	}
	return r
}
