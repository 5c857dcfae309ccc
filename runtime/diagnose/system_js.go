package diagnose

import (
	"syscall/js"

	"github.com/sortie/sortie/runtime/driver"
)

func describeSystem() []driver.Fact {
	if !js.Global().Get("document").Truthy() {
		return []driver.Fact{fact("System", "JavaScript, with no page")}
	}
	navigator := js.Global().Get("navigator")
	text := func(property string) string { return js.Global().Call("String", navigator.Get(property)).String() }
	facts := []driver.Fact{
		fact("System", "%s; %s touch points", text("userAgent"), text("maxTouchPoints")),
		fact("Processor", "%s threads, of which a page uses one", text("hardwareConcurrency")),
	}
	facts = append(facts, webGLRenderer()...)
	return append(facts, soundOutput()...)
}

// webGLRenderer names the GPU that a new canvas gets. A browser may give a vague name, to keep its user from being tracked.
func webGLRenderer() []driver.Fact {
	gl := js.Global().Get("document").Call("createElement", "canvas").Call("getContext", "webgl2")
	if !gl.Truthy() {
		return nil
	}
	parameter := gl.Get("RENDERER")
	if names := gl.Call("getExtension", "WEBGL_debug_renderer_info"); names.Truthy() {
		parameter = names.Get("UNMASKED_RENDERER_WEBGL")
	}
	return []driver.Fact{fact("GPU", "%s, %s", gl.Call("getParameter", parameter), gl.Call("getParameter", gl.Get("VERSION")))}
}

// soundOutput describes the default output. A browser names it only to a page that may use the microphone.
func soundOutput() []driver.Fact {
	class := js.Global().Get("AudioContext")
	if !class.Truthy() {
		return nil
	}
	context := class.New()
	defer context.Call("close")
	channels := context.Get("destination").Get("maxChannelCount").Int()
	return []driver.Fact{fact("Sound device", "the browser's default, %d Hz, %d channels", context.Get("sampleRate").Int(), channels)}
}
