package driver

import (
	"image"
	"io"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/igxi"
	"github.com/sortie/sortie/runtime/input"
)

// Texture is a driver's handle to a texture. Zero is never one.
type Texture uint32

// Shader is a driver's handle to a shader. Zero is never one.
type Shader uint32

// Driver is what every backend supplies. Pixels are RGBA with 8 bits a channel
// and premultiplied alpha, in rows from the top with no gaps. A driver keeps no
// slice or pointer that it is given beyond the call.
type Driver interface {
	// Info describes the backend. The answer never changes.
	Info() Info

	// Poll brings state up to date. Its slices arrive empty.
	Poll(state *State)
	// SetWindow applies the settings that differ from the previous call's.
	SetWindow(w Window)
	// KeyLabel returns what the key types in the current layout, or "" if it is not known.
	KeyLabel(key input.Key) string
	// AddPadMapping adds one well-formed line of SDL's controller database.
	AddPadMapping(line string) error

	// NewTexture returns a transparent texture, which can be drawn from and drawn to.
	NewTexture(size image.Point) Texture
	// WriteTexture replaces an area of a texture.
	WriteTexture(t Texture, area image.Rectangle, pixels []byte)
	// ReadTexture copies an area of a texture into pixels.
	ReadTexture(t Texture, area image.Rectangle, pixels []byte)
	// FreeTexture releases a texture. The driver may reuse the handle.
	FreeTexture(t Texture)

	// Draw carries out runs that all target textures.
	Draw(f *Frame)
	// Present carries out runs that target the window, which starts black, and
	// shows the result. Each is one whole texture, upright, with no shader or
	// tint: first the picture, and then perhaps an overlay.
	Present(f *Frame)

	// PlaySound starts reading source, which is endless 48 kHz stereo float32
	// (little-endian), until the result is closed. Any goroutine may read it.
	PlaySound(source io.Reader) io.Closer
}

// Info describes a backend.
type Info struct {
	Name           string
	MaxTextureSize int
	// Touch is whether the backend reports touches on platforms that have them.
	Touch bool
	// GLSL is whether [Shaders.NewShader] takes a vertex and fragment pair as well as Kage.
	GLSL bool
	// Clipboard is whether the driver implements [Clipboard], and this machine has one.
	Clipboard bool
	// NoFullscreen means that the window can never fill the screen, as on an iPhone. The runtime then never asks.
	NoFullscreen bool
}

// Clipboard is implemented by a driver that can reach the system's clipboard.
type Clipboard interface {
	SetClipboard(text string) error
	ClipboardText() (string, error)
}

// InputMethod is implemented by a driver that can take text from an input method or a phone's keyboard.
// It reports that in [State.Composition], and as TextTyped events once it is settled.
type InputMethod interface {
	// AcceptText turns the input method on. It is called again in each frame, with the caret in the window's pixels.
	AcceptText(caret image.Rectangle)
	// StopText turns it off, and drops what is being composed.
	StopText()
}

// Downloader is implemented by a driver that runs in a browser, where a game cannot write to the player's folders.
type Downloader interface {
	// Download offers a file to the player. Its name has no folder.
	Download(name string, data []byte)
}

// Page is implemented by a driver whose game can be ended between two frames, as on a web page.
type Page interface {
	// NotifyHidden gives the function to call, while the game waits, whenever the next frame may never come.
	NotifyHidden(hidden func())
}

// SharedKeyboard is implemented by a driver whose keys may also be shortcuts of something else, such as a browser.
type SharedKeyboard interface {
	// NotifyKeyUse gives the function that reports whether the game has a use for a key. Call it while the game waits.
	NotifyKeyUse(uses func(input.Key) bool)
}

// Shaders is implemented by a driver that can run effects. Without it the
// runtime draws everything plainly.
type Shaders interface {
	// NewShader compiles source. An error names the file and line.
	NewShader(source *assets.Shader) (Shader, []Uniform, error)
	// FreeShader releases a shader. The driver may reuse the handle.
	FreeShader(s Shader)
}

// Uniform describes an input of a shader.
type Uniform struct {
	Name string
	// Len is the number of values in [Run.Uniforms] that it takes, or 0 for a
	// texture, which takes one of [Run.Inputs].
	Len int
	// Element is the number of values in one element, for an array of which the compiler
	// may have kept only the part that is used. For any other uniform it is 0.
	Element int
}

// KageUniforms lists the inputs of a Kage shader: its variables, and then its three extra images.
func KageUniforms(source *assets.Shader) []Uniform {
	var uniforms []Uniform
	for _, u := range source.Uniforms {
		uniforms = append(uniforms, Uniform{Name: u.Name, Len: u.Len})
	}
	return append(uniforms, Uniform{Name: "imageSrc1"}, Uniform{Name: "imageSrc2"}, Uniform{Name: "imageSrc3"})
}

// Uploader is implemented by a driver whose GPU takes more than plain RGBA.
type Uploader interface {
	// Formats lists the formats that Upload takes, best first.
	Formats() []igxi.Format
	// Upload makes a texture from every level and layer of an image that has one
	// format and straight alpha. The runtime never writes, reads or targets it,
	// and never makes it the source of a run with a shader.
	Upload(img *igxi.Image) (Texture, error)
}

// Direct is implemented by a driver for which copying the picture to the window
// is costly. When the two are the same size, the runtime may skip that copy.
type Direct interface {
	// PresentDirect is Present for runs that were meant for a texture of the
	// window's size: an opaque clear, and then any that have no clip, shader or BlendCopy.
	PresentDirect(f *Frame)
}

// WindowLift is how far, in pixels, to raise what is drawn straight on a window.
// OpenGL's window is upside down, and would otherwise give a pixel whose centre
// is on an edge to the shape above it, where a texture gives it to the one below.
const WindowLift = 1.0 / 256

// Clock is implemented by a driver that keeps its own time, such as one for tests.
type Clock interface {
	Now() time.Time
	Sleep(d time.Duration)
}

// Rumbler is a driver that can shake a gamepad.
type Rumbler interface {
	// Rumble runs the motors of the pad with that [Pad.ID], at strengths from 0 to 1, in place of any earlier rumble.
	Rumble(id int, strong, weak float32, duration time.Duration)
}
