package ebiten

import (
	"image"
	"math"
	"syscall/js"
)

// gameCanvas selects Ebitengine's canvas, which it lets take the focus. A page may have moved it from the body.
const gameCanvas = `canvas[tabindex="1"]`

// safeAreaStyle makes an element that cannot be seen cover the safe area, which CSS alone knows.
const safeAreaStyle = `position: fixed; visibility: hidden;
	left: env(safe-area-inset-left, 0px); top: env(safe-area-inset-top, 0px);
	right: env(safe-area-inset-right, 0px); bottom: env(safe-area-inset-bottom, 0px)`

// canvas is the element that the game is shown on, when it has the page to itself.
type canvas struct {
	element js.Value
	// context is its WebGL context, and safeBox an element that covers the safe area.
	context, safeBox js.Value
	// density is the screen's pixels to a CSS pixel, when the canvas was last given its size.
	density float64
}

// adopt finds the canvas, and lets it reach under a phone's notch. It does nothing where there is no page, as in Node.
func (c *canvas) adopt() {
	document := js.Global().Get("document")
	if !document.Truthy() {
		return
	}
	c.element = document.Call("querySelector", gameCanvas)
	// A finger neither scrolls, zooms nor selects, however long it rests.
	style := c.element.Get("style")
	for _, property := range [...]string{"touch-action", "user-select", "-webkit-user-select", "-webkit-touch-callout"} {
		style.Call("setProperty", property, "none")
	}
	// The last such element counts, and Ebitengine has added one after the page's own.
	viewports := document.Call("querySelectorAll", `meta[name="viewport"]`)
	last := viewports.Index(viewports.Length() - 1)
	last.Set("content", last.Get("content").String()+", viewport-fit=cover")

	c.safeBox = document.Call("createElement", "div")
	c.safeBox.Get("style").Set("cssText", safeAreaStyle)
	document.Get("body").Call("appendChild", c.safeBox)

	c.density = js.Global().Get("devicePixelRatio").Float()
	c.sizeByDensity("width")
	c.sizeByDensity("height")
}

// sizeByDensity makes a side of the canvas follow the present density whenever it is assigned to.
// Ebitengine does that on each resize, but with the density that it found at the start.
func (c *canvas) sizeByDensity(side string) {
	window := js.Global()
	objects := window.Get("Object")
	native := objects.Call("getOwnPropertyDescriptor", window.Get("HTMLCanvasElement").Get("prototype"), side)
	// It is never released, as Ebitengine's own listeners are never removed.
	set := js.FuncOf(func(js.Value, []js.Value) any {
		c.density = window.Get("devicePixelRatio").Float()
		// A screen of 1080 pixels at 2.625 is no whole number of CSS pixels. A canvas that left out the fraction would be stretched, and blur.
		const roundingError = 0.05
		length := window.Get("document").Get("body").Call("getBoundingClientRect").Get(side).Float()
		native.Get("set").Call("call", c.element, int(length*c.density+roundingError))
		return nil
	})
	property := objects.New()
	property.Set("get", native.Get("get"))
	property.Set("set", set)
	property.Set("configurable", true)
	objects.Call("defineProperty", c.element, side, property)
}

// followDensity has Ebitengine size the canvas again after this frame if the
// density has changed with no resize, as when a window moves to another display.
func (c *canvas) followDensity() {
	window := js.Global()
	density := window.Get("devicePixelRatio").Float()
	if density == c.density {
		return
	}
	c.density = density
	resize := window.Get("dispatchEvent").Call("bind", window, window.Get("Event").New("resize"))
	window.Call("setTimeout", resize)
}

// pixels returns the size of what is really drawn on, which a browser may make smaller than it was asked to.
// Call it only once Ebitengine is running, as the first call of getContext fixes the context's options.
func (c *canvas) pixels() image.Point {
	if !c.context.Truthy() {
		c.context = c.element.Call("getContext", "webgl2")
	}
	return image.Pt(c.context.Get("drawingBufferWidth").Int(), c.context.Get("drawingBufferHeight").Int())
}

// safeArea returns it in pixels, given the canvas's size in those and in CSS pixels.
func (c *canvas) safeArea(pixels, size image.Point) image.Rectangle {
	left, top := c.safeBox.Get("offsetLeft").Int(), c.safeBox.Get("offsetTop").Int()
	right, bottom := left+c.safeBox.Get("offsetWidth").Int(), top+c.safeBox.Get("offsetHeight").Int()
	scale := func(x, pixels, size int) int { return int(math.Round(float64(x*pixels) / float64(size))) }
	return image.Rect(scale(left, pixels.X, size.X), scale(top, pixels.Y, size.Y), scale(right, pixels.X, size.X), scale(bottom, pixels.Y, size.Y))
}
