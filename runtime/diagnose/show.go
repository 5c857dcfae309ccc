package diagnose

import (
	"strings"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
	"github.com/sortie/sortie/runtime/internal/packaged"
)

const fileName = "report.txt"

// Show fills the window with a report until the player presses Esc or a pad's east button, or closes the window.
// Enter, a click or a tap copies the report. In a browser that also downloads it; on a desktop
// it is saved at once, as report.txt beside the crash log, and the page says where.
func Show(rt runtime.IRuntime, report string) {
	const keys = "Press Enter or click to copy this report. Press Esc to leave."
	saved := save(rt, report)
	var copied string
	for rt.IsWindowOpen() {
		rt.PollEvents()
		leave, accept := readPresses(rt.Events())
		if accept {
			copied = handOver(rt, report)
		}
		drawPage(rt, report, strings.TrimSpace(saved+"\n"+keys+" "+copied))
		rt.UpdateWindow()
		if leave {
			break
		}
	}
	// The game must not take the last press for its own.
	rt.PollEvents()
	rt.DiscardTickInput()
}

// save writes the report to a file on a desktop, and returns a sentence that says how that went.
func save(rt runtime.IRuntime, report string) string {
	if rt.Capabilities().Downloads {
		return ""
	}
	path, err := packaged.Keep(fileName, report)
	if err != nil {
		return "It could not be saved: " + err.Error()
	}
	return "Saved as " + path
}

// handOver copies and downloads the report, as far as the backend can, and returns a sentence that says how that went.
func handOver(rt runtime.IRuntime, report string) string {
	outcome := "Copied."
	if rt.SetClipboard(report) != nil {
		outcome = "There is no clipboard."
	}
	if rt.Download(fileName, []byte(report)) == nil {
		outcome += " Downloaded as " + fileName + "."
	}
	return outcome
}

func readPresses(events []input.Event) (leave, accept bool) {
	for _, e := range events {
		switch e.Kind {
		case input.KeyPressed:
			leave = leave || e.Key == input.KeyEscape
			accept = accept || e.Key == input.KeyEnter
		case input.PadButtonPressed:
			leave = leave || e.Button == input.PadEast
		case input.MousePressed, input.TouchBegan:
			accept = true
		default:
		}
	}
	return leave, accept
}

// drawPage draws in the window's own pixels, so that it can be read in a game of any resolution.
func drawPage(rt runtime.IRuntime, report, footer string) {
	rt.PushState()
	defer rt.PopState()
	drawPlainly(rt)
	rt.SetOverlayTarget()
	rt.ClearWindow(background())
	pixels := rt.WindowPixels()
	window := geom.FromPoint(pixels)
	const smallest = 6
	size := max(geom.Round(min(window.X, window.Y)/30), smallest)
	for size > smallest && layOutPage(rt, report, footer, size, window.X, func(string, geom.Vec, runtime.TextStyle) {}) > window.Y {
		size--
	}
	layOutPage(rt, report, footer, size, window.X, rt.DrawText)
}

// layOutPage puts names and values in two columns, and the footer under them. It returns the page's height.
func layOutPage(rt runtime.Graphics, report, footer string, size, width float32, draw func(string, geom.Vec, runtime.TextStyle)) float32 {
	margin, column := size, 8*size
	names := runtime.TextStyle{Size: size, Tint: runtime.RGB(0x8ea8d8).Tint()}
	values := runtime.TextStyle{Size: size, Wrap: max(width-column-margin, size)}
	y := margin
	for line := range strings.Lines(report) {
		name, value, _ := strings.Cut(line, ":")
		value = strings.TrimSpace(value)
		draw(name, geom.V(margin, y), names)
		draw(value, geom.V(column, y), values)
		y += geom.Round(rt.MeasureText(value, values).Y)
	}
	y += margin
	advice := runtime.TextStyle{Size: size, Tint: runtime.RGB(0xffd070).Tint(), Wrap: max(width-2*margin, size)}
	draw(footer, geom.V(margin, y), advice)
	return y + rt.MeasureText(footer, advice).Y + margin
}
