package diagnose

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	goruntime "runtime"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/sortie/sortie/igxi"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/input"
	"github.com/sortie/sortie/runtime/internal/packaged"
)

// Run prints the report of [Measure] on standard output. Where nobody can read that,
// as in a browser or in a program that was started by a click, it then calls [Show].
func Run(rt runtime.IRuntime) error {
	report := Measure(rt)
	_, err := fmt.Print(report)
	if rt.Capabilities().Backend == "headless" {
		return err
	}
	if err != nil || outputIsLost() {
		Show(rt, report)
	}
	return nil
}

// outputIsLost reports whether standard output is a browser's console, the null device, or the socket of a desktop's journal.
func outputIsLost() bool {
	if goruntime.GOOS == "js" {
		return true
	}
	info, err := os.Stdout.Stat()
	return err == nil && info.Mode()&(fs.ModeCharDevice|fs.ModeSocket) != 0 && !term.IsTerminal(int(os.Stdout.Fd()))
}

// Measure takes over the window for about five seconds, in which it times frames, and
// returns the report: one "name: value" a line. Closing the window cuts it short.
//
// Call it between two frames or before a frame's drawing, and not while playing online.
// The window's settings and the screen shader stay as they are, and count in the times.
func Measure(rt runtime.IRuntime) string {
	// A browser shows pads, and plays sound, only after a press. The frames give the player time for one.
	frames := timeFrames(rt)
	facts := slices.Concat(describeProgram(), describeSystem(), describeRuntime(rt), frames)

	var report strings.Builder
	for _, heading := range []struct{ name, missing string }{
		{"Program", ""}, {"Built with", ""}, {"System", ""}, {"Processor", ""}, {"Backend", ""},
		{"GPU", "unknown"}, {"Graphics", ""}, {"Textures", ""}, {"Display", "unknown"}, {"Window", ""}, {"Pace", ""},
		{"Sound device", "none found"}, {"Sound", ""}, {"Pad", "none"}, {"Frames", "not measured"},
	} {
		values := valuesOf(facts, heading.name)
		if len(values) == 0 && heading.missing != "" {
			values = []string{heading.missing}
		}
		for _, value := range values {
			writeLine(&report, heading.name, value)
		}
	}
	return report.String()
}

func valuesOf(facts []driver.Fact, name string) []string {
	var values []string
	for _, f := range facts {
		if f.Name == name {
			values = append(values, f.Value)
		}
	}
	return values
}

// writeLine keeps a value on one line, whatever a device calls itself.
func writeLine(report *strings.Builder, name, value string) {
	fmt.Fprintf(report, "%-13s %s\n", name+":", strings.Join(strings.Fields(value), " "))
}

func fact(name, format string, args ...any) driver.Fact {
	return driver.Fact{Name: name, Value: fmt.Sprintf(format, args...)}
}

func describeProgram() []driver.Fact {
	program := filepath.Base(os.Args[0])
	if stamp, ok := packaged.Read(); ok {
		program = stamp.Title + " " + stamp.Version
	}
	return []driver.Fact{
		fact("Program", "%s", program),
		fact("Built with", "Sortie %s and %s, for %s/%s", sortieVersion(), goruntime.Version(), goruntime.GOOS, goruntime.GOARCH),
	}
}

func sortieVersion() string {
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(build.Deps, &build.Main) {
			if module.Path == "github.com/sortie/sortie" {
				return module.Version
			}
		}
	}
	return "(unknown)"
}

// compressions names the families of compressed formats among some, such as "bc7 astc".
func compressions(formats []igxi.Format) string {
	family := regexp.MustCompile(`^(bc\d|astc)`)
	var names []string
	for _, format := range formats {
		if name := family.FindString(format.String()); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return cmp.Or(strings.Join(names, " "), "none")
}

func describeRuntime(rt runtime.IRuntime) []driver.Fact {
	can := rt.Capabilities()
	size, pixels, picture := rt.WindowSize(), rt.WindowPixels(), rt.LogicalSize()
	mode := "windowed"
	if rt.IsFullscreen() {
		mode = "fullscreen"
	}
	facts := []driver.Fact{
		fact("Backend", "%s", can.Backend),
		fact("Textures", "up to %d pixels a side; compressed: %s", can.MaxTextureSize, compressions(can.Formats)),
		fact("Window", "%s, %dx%d (%dx%d pixels), showing a picture of %dx%d", mode, size.X, size.Y, pixels.X, pixels.Y, picture.X, picture.Y),
	}
	return slices.Concat(facts, runtime.DescribeOutput(rt), describeBackend(rt))
}

func describeBackend(rt runtime.IRuntime) []driver.Fact {
	var facts []driver.Fact
	switch rt.Capabilities().Backend {
	case windowedBackend:
		return describeWindowedBackend()
	case "headless":
		facts = []driver.Fact{fact("GPU", "none: the processor draws"), fact("Display", "none"), fact("Sound", "mixed, and not played")}
	}
	for pad := range input.MaxPads {
		if rt.IsPadConnected(pad) {
			facts = append(facts, fact("Pad", "%s", rt.PadName(pad)))
		}
	}
	return facts
}
