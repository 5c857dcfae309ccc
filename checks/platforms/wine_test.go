//go:build platforms

package platforms

import (
	"os/exec"
	"testing"

	"github.com/sortie/sortie/testrig/winetest"
)

func TestWindowsUnderWine(t *testing.T) {
	wine := winetest.Start(t)
	demo := []string{"-demo", "-seed", "1", "-ticks", "600"}
	want := reportOf(t, exec.Command(linuxHeadless.build(t, game)), demo...)
	if got := reportOf(t, wine.Command(windowsEbiten.build(t, game)), demo...); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
