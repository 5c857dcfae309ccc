package diagnose_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/diagnose"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/input"
)

// start returns a runtime whose frames take 40 ms each, on a machine with no sound server.
func start(t *testing.T) (*runtime.Runtime, *headless.Device) {
	t.Helper()
	t.Setenv("PULSE_SERVER", "unix:"+filepath.Join(t.TempDir(), "none"))
	rt, device, err := headless.New(runtime.Config{Width: 320, Height: 180})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { rt.Close() })
	device.SetFrameTime(40 * time.Millisecond)
	device.SetDrawing(false)
	return rt, device
}

func TestTheReportNamesThePartsAndTimesTheFrames(t *testing.T) {
	rt, device := start(t)
	device.SetPads(driver.Pad{ID: 4, Name: "Two\nLines"})
	report := diagnose.Measure(rt)
	for _, want := range []string{
		`Built with: +Sortie .* and go1`, `System: +\S`, `Backend: +headless$`, `GPU: +none`, `Display: +none`, `Window: +windowed, 320x180`,
		`Sound device: +\S`, `Pad: +Two Lines$`, `Frames: +100 sprites: 25.0 a second; median 40.0 ms`, `Frames: +20000 sprites: 25.0 a second`,
	} {
		if !regexp.MustCompile(`(?m)^` + want).MatchString(report) {
			t.Errorf("no line matches %q in\n%s", want, report)
		}
	}
	if seconds := float64(rt.FrameCount()) * 0.04; seconds < 4.5 || seconds > 5.5 {
		t.Errorf("it took %.1f seconds", seconds)
	}
	if after := rt.DrawStats(); after.Quads < 20000 {
		t.Errorf("the last frame drew %d quads", after.Quads)
	}
}

func TestClosingTheWindowCutsTheMeasuringShort(t *testing.T) {
	rt, device := start(t)
	device.RequestClose()
	report := diagnose.Measure(rt)
	if rt.FrameCount() > 1 || !strings.Contains(report, "not measured") || !strings.Contains(report, "headless") {
		t.Errorf("after %d frames the report is\n%s", rt.FrameCount(), report)
	}
}

func TestAShownReportIsSavedAndCopied(t *testing.T) {
	rt, device := start(t)
	home := t.TempDir()
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(variable, home)
	}
	const report = "GPU: [b]one[/b]\n"
	device.TapKey(input.KeyEnter)
	device.PressKey(input.KeyEscape)
	diagnose.Show(rt, report)
	if rt.KeyWentDown(input.KeyEscape) || !rt.IsWindowOpen() {
		t.Error("the press that left the report reaches the game")
	}
	if device.Clipboard() != report {
		t.Errorf("the clipboard holds %q", device.Clipboard())
	}
	cache, _ := os.UserCacheDir()
	program := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	if saved, err := os.ReadFile(filepath.Join(cache, program, "report.txt")); string(saved) != report {
		t.Errorf("the file holds %q: %v", saved, err)
	}
}
