package headless

import (
	"encoding/binary"
	"image"
	"io"
	"math"
	"time"

	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/input"
	"github.com/sortie/sortie/runtime/internal/mixer"
)

const (
	screenWidth, screenHeight = 1920, 1080

	refreshRate = 60
)

type backend struct {
	*Device
	textures driver.Table[driver.Texture, *texture]

	// With manual set, time passes only in Present and Sleep.
	manual  bool
	start   time.Time
	elapsed time.Duration

	sound       io.Reader
	soundFrames int64
	soundBuffer [1024 * mixer.FrameBytes]byte
}

func newBackend(manual bool) *backend {
	// A period rounded up gives a 60 Hz simulation one tick in every frame.
	d := &Device{frameTime: time.Second/refreshRate + 1, state: driver.State{Focused: true}}
	return &backend{Device: d, manual: manual, start: time.Now()}
}

func (b *backend) Info() driver.Info {
	return driver.Info{Name: "headless", MaxTextureSize: 16384, Touch: true, Clipboard: b.manual}
}

func (b *backend) SetClipboard(text string) error {
	b.clipboard = text
	return nil
}

func (b *backend) ClipboardText() (string, error) { return b.clipboard, nil }

func (b *backend) AcceptText(caret image.Rectangle) {
	b.caret = caret
	b.acceptsText = true
}

func (b *backend) StopText() {
	b.acceptsText = false
	b.state.Composition = input.Composition{}
}

func (b *backend) NotifyHidden(hidden func()) { b.hidden = hidden }

func (b *backend) Poll(state *driver.State) {
	state.Take(&b.state)
	if !b.manual {
		// The runtime allows one frame a second more than the display shows.
		state.RefreshRate = refreshRate - 1
	}
}

func (b *backend) SetWindow(w driver.Window) {
	switch {
	case w.Fullscreen:
		b.Resize(screenWidth, screenHeight)
	case b.window.Fullscreen || w.Size != b.window.Size || w.Resizes != b.window.Resizes:
		b.Resize(w.Size.X, w.Size.Y)
	}
	b.window = w
}

// KeyLabel answers for a US layout.
func (b *backend) KeyLabel(key input.Key) string {
	if input.KeyBackquote <= key && key <= input.KeySlash {
		return string("`\\[],=\\-.';/"[key-input.KeyBackquote])
	}
	return ""
}

func (b *backend) AddPadMapping(string) error { return nil }

func (b *backend) NewTexture(size image.Point) driver.Texture {
	return b.textures.Add(&texture{width: size.X, pixels: make([]pixel, size.X*size.Y)})
}

func (b *backend) FreeTexture(t driver.Texture) { b.textures.Remove(t) }

func (b *backend) WriteTexture(t driver.Texture, area image.Rectangle, pixels []byte) {
	for row := range b.textures.Get(t).rows(area) {
		for x := range row {
			row[x] = pixel(binary.LittleEndian.Uint32(pixels[4*x:]))
		}
		pixels = pixels[4*len(row):]
	}
}

func (b *backend) ReadTexture(t driver.Texture, area image.Rectangle, pixels []byte) {
	for row := range b.textures.Get(t).rows(area) {
		for x, p := range row {
			binary.LittleEndian.PutUint32(pixels[4*x:], uint32(p))
		}
		pixels = pixels[4*len(row):]
	}
}

func (b *backend) Draw(f *driver.Frame) {
	for i := range f.Runs {
		run := &f.Runs[i]
		// Unfiltered copies go on, as that is how the atlas grows.
		isCopy := run.Kind == driver.Quads && run.Blend == driver.BlendCopy && run.Filter == driver.FilterNearest
		if b.blind && !isCopy {
			continue
		}
		target := b.textures.Get(run.Target)
		if run.Kind == driver.Clear {
			target.fill(run.Clip, premultiply(run.Color))
			continue
		}
		p := painter{run: run, target: target, source: b.textures.Get(run.Source), region: run.Region}
		if run.Kind == driver.Quads {
			quads := driver.Of(f.Quads, run.Items)
			for i := range quads {
				corners := quads[i].Vertices()
				p.region = quads[i].Region
				p.polygon(corners[:])
			}
			continue
		}
		vertices := driver.Of(f.Vertices, run.Vertices)
		for indices := driver.Of(f.Indices, run.Items); len(indices) > 0; indices = indices[3:] {
			p.polygon([]driver.Vertex{vertices[indices[0]], vertices[indices[1]], vertices[indices[2]]})
		}
	}
}

// Present draws nothing, as nobody could see it. It lets a frame's time and sound pass.
func (b *backend) Present(*driver.Frame) {
	b.elapsed += b.frameTime
	if b.sound == nil {
		return
	}
	due := int64(b.Now().Sub(b.start).Seconds() * mixer.Rate)
	for b.soundFrames < due {
		chunk := b.soundBuffer[:min(int64(len(b.soundBuffer)), (due-b.soundFrames)*mixer.FrameBytes)]
		if _, err := io.ReadFull(b.sound, chunk); err != nil {
			return
		}
		b.soundFrames += int64(len(chunk) / mixer.FrameBytes)
		for ; b.recording && len(chunk) > 0; chunk = chunk[4:] {
			b.recorded = append(b.recorded, math.Float32frombits(binary.LittleEndian.Uint32(chunk)))
		}
	}
}

func (b *backend) PlaySound(source io.Reader) io.Closer {
	b.sound = source
	return io.NopCloser(source)
}

func (b *backend) Now() time.Time {
	if b.manual {
		return b.start.Add(b.elapsed)
	}
	return time.Now()
}

func (b *backend) Sleep(d time.Duration) {
	b.elapsed += d
	if !b.manual {
		time.Sleep(d)
	}
}

// Rumble implements [driver.Rumbler].
func (b *backend) Rumble(id int, strong, weak float32, duration time.Duration) {
	b.rumbles = append(b.rumbles, Rumble{id, strong, weak, duration})
}
