package runtime

import (
	"cmp"
	"fmt"
	"image"
	"io/fs"
	"log/slog"

	"github.com/sortie/sortie/runtime/driver"
)

// Scaling says how the logical picture is fitted to the window. Both ways keep
// its shape, centre it, and leave the rest of the window black.
type Scaling uint8

// The ways to scale.
const (
	// ScaleSmooth fills as much of the window as it can. Pixels stay sharp and
	// even; only their borders blend.
	ScaleSmooth Scaling = iota
	// ScaleWhole enlarges by a whole number only. A window that is too small
	// for the picture is scaled smoothly.
	ScaleWhole
)

// Config describes the runtime to start. The zero value is a resizable 960x540
// window with vsync and no files.
type Config struct {
	Title string
	// Width and Height are the logical resolution, in which the game draws and
	// reads the mouse, whatever the size of the window.
	Width, Height int
	// WindowWidth and WindowHeight are the window's first size. The default is the logical resolution.
	WindowWidth, WindowHeight int
	Scaling                   Scaling
	Fullscreen                bool
	// FixedSize stops the player from resizing the window.
	FixedSize bool
	NoVSync   bool
	// FrameLimit is the most frames a second, or 0 for no limit beyond vsync.
	FrameLimit int

	// Files is where resources are loaded from.
	Files fs.FS
	// HotReload reloads a resource, between frames, when its file on disk changes.
	HotReload bool
	// MaxTextureSize, if not 0, leaves the mips of an IGXI file that are wider or
	// taller than this unread. Sprites keep their size and coordinates.
	MaxTextureSize int
	// MaxAtlasImage is the longest side of an image that shares the atlas, and so a batch, with
	// others. The default and the most is 1024. Lower it if the large images are backdrops: they
	// gain nothing there, and each time that they make the atlas double, a slow device drops frames.
	MaxAtlasImage int

	// Log gets warnings, such as the use of a stale ID. The default is [slog.Default].
	Log *slog.Logger
}

func (c Config) logicalSize() image.Point {
	if c.Width == 0 && c.Height == 0 {
		return image.Pt(960, 540)
	}
	return positiveSize("Config.Width and Height", c.Width, c.Height)
}

// Window returns the settings that the window starts with, for a backend that
// needs them before it has a driver.
func (c Config) Window() driver.Window {
	size := c.logicalSize()
	if c.WindowWidth != 0 || c.WindowHeight != 0 {
		size = positiveSize("Config.WindowWidth and WindowHeight", c.WindowWidth, c.WindowHeight)
	}
	return driver.Window{
		Title:      cmp.Or(c.Title, "Sortie"),
		Size:       size,
		Fullscreen: c.Fullscreen,
		Resizable:  !c.FixedSize,
		VSync:      !c.NoVSync,
	}
}

func positiveSize(what string, width, height int) image.Point {
	if width <= 0 || height <= 0 {
		panic(fmt.Sprintf("runtime: %s: the size is %dx%d; give a width and a height of at least 1", what, width, height))
	}
	return image.Pt(width, height)
}
