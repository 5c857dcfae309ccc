package speaker

import (
	"cmp"
	"slices"
	"syscall/js"

	"github.com/sortie/sortie/runtime/internal/mixer"
)

const (
	// feedPeriod is how often, in milliseconds, the page is asked for a turn to mix.
	feedPeriod = 10
	// callSeconds is allowed for a call to reach the browser's sound thread.
	callSeconds = 0.005
	// usualBuffer, in seconds, stands in for a device's buffer that the browser reports as 0. Firefox does, and its clock moves 20 to 40 ms at a time.
	usualBuffer = 0.03
)

// play plays until the speaker is closed, from when the browser allows sound. The page is
// silent while it is hidden, as the game gets no frames in which to pause itself.
func (s *speaker) play() {
	window := js.Global()
	if !window.Get("AudioContext").Truthy() {
		s.noteNoDevice()
		return
	}
	device := newWebAudio()
	defer device.context.Call("close")

	feeder := scheduler{speaker: s, device: device}
	feed := js.FuncOf(func(js.Value, []js.Value) any {
		if device.isRunning() {
			device.beginTurn()
			feeder.takeTurn(int64(device.turnWall * mixer.Rate))
		}
		return nil
	})
	defer feed.Release()
	// A timer of the page gives each turn a task of its own. Firefox passes on what is scheduled only when a task ends.
	defer window.Call("clearInterval", window.Call("setInterval", feed, feedPeriod))

	follow := js.FuncOf(func(js.Value, []js.Value) any {
		device.followPage()
		return nil
	})
	defer follow.Release()
	// A phone also stops the sound for a call, and lets only another gesture start it again.
	for _, event := range [...]string{"visibilitychange", "keydown", "keyup", "pointerup", "touchend"} {
		window.Call("addEventListener", event, follow, true)
		defer window.Call("removeEventListener", event, follow, true)
	}
	device.followPage()
	<-s.closed
}

// webAudio is the browser's [timeline]. It needs no worklet, which a page from a plain HTTP server cannot have.
type webAudio struct {
	context, output js.Value
	// forecast is the buffer that loadForecast made, and forecastNode what plays it, if anything does.
	forecast, forecastNode js.Value
	// channel holds one channel on its way to the browser, where bytes and floats are two views of its copy.
	channel       []byte
	bytes, floats js.Value
	// turnClock and turnWall are when this turn began, in seconds, by the device's clock and by the page's.
	turnClock, turnWall float64
}

func newWebAudio() *webAudio {
	options := js.Global().Get("Object").New()
	options.Set("sampleRate", mixer.Rate)
	context := js.Global().Get("AudioContext").New(options)
	output := context.Call("createGain")
	output.Call("connect", context.Get("destination"))
	return &webAudio{context: context, output: output}
}

func (w *webAudio) isRunning() bool { return w.context.Get("state").String() == "running" }

// followPage starts the sound if the page is in view and the player has touched it, and stops it if the page is hidden.
func (w *webAudio) followPage() {
	user := js.Global().Get("navigator").Get("userActivation")
	switch {
	case js.Global().Get("document").Get("hidden").Bool():
		w.context.Call("suspend")
	case !w.isRunning() && (!user.Truthy() || user.Get("hasBeenActive").Bool()):
		w.context.Call("resume")
	}
}

func seconds(frames int64) float64 { return float64(frames) / mixer.Rate }

func wallSeconds() float64 { return js.Global().Get("performance").Call("now").Float() / 1000 }

func (w *webAudio) beginTurn() {
	w.turnClock = w.context.Get("currentTime").Float()
	w.turnWall = wallSeconds()
}

// clock returns the device's time in seconds. Firefox holds that still throughout a task, however long the mixing takes.
func (w *webAudio) clock() float64 {
	return max(w.context.Get("currentTime").Float(), w.turnClock+wallSeconds()-w.turnWall)
}

// earliest allows for the clock moving in steps of the device's buffer.
func (w *webAudio) earliest() int64 {
	margin := 2*cmp.Or(w.context.Get("baseLatency").Float(), usualBuffer) + callSeconds
	return int64((w.clock() + margin) * mixer.Rate)
}

func (w *webAudio) play(piece []byte, start, from int64) {
	node := w.start(w.newBuffer(piece[(from-start)*mixer.FrameBytes:]), from, 0)
	// A piece that reaches the sound thread late starts late, and would otherwise sound on top of the next.
	node.Call("stop", seconds(start+framesIn(piece)))
}

func (w *webAudio) loadForecast(samples []byte) { w.forecast = w.newBuffer(samples) }

func (w *webAudio) playForecast(start, from int64) {
	w.forecastNode = w.start(w.forecast, from, from-start)
}

func (w *webAudio) stopForecast(at int64) {
	if w.forecastNode.Truthy() {
		w.forecastNode.Call("stop", seconds(at))
		w.forecastNode = js.Undefined()
	}
}

// start plays a buffer at a frame of the clock, from an offset in it.
func (w *webAudio) start(buffer js.Value, at, offset int64) (node js.Value) {
	node = w.context.Call("createBufferSource")
	node.Set("buffer", buffer)
	node.Call("connect", w.output)
	node.Call("start", seconds(at), seconds(offset))
	return node
}

// newBuffer returns an AudioBuffer of interleaved samples, of which there is at least one frame.
func (w *webAudio) newBuffer(samples []byte) js.Value {
	const sampleBytes = mixer.FrameBytes / 2
	size := len(samples) / 2
	if size > cap(w.channel) {
		w.channel = slices.Grow(w.channel[:0], size)
		w.floats = js.Global().Get("Float32Array").New(cap(w.channel) / sampleBytes)
		w.bytes = js.Global().Get("Uint8Array").New(w.floats.Get("buffer"))
	}
	w.channel = w.channel[:size]
	buffer := w.context.Call("createBuffer", 2, framesIn(samples), mixer.Rate)
	for side := range 2 {
		for i := 0; i < size; i += sampleBytes {
			*(*[sampleBytes]byte)(w.channel[i:]) = [sampleBytes]byte(samples[2*i+side*sampleBytes:])
		}
		js.CopyBytesToJS(w.bytes, w.channel)
		buffer.Call("copyToChannel", w.floats, side)
	}
	return buffer
}
