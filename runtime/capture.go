package runtime

// This file decides who sees a press: a tool, the frame, or the ticks.

import (
	"slices"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

// eachButton calls f for every button of the devices.
func (in *inputs) eachButton(devices input.Devices, f func(*button)) {
	each := func(device input.Devices, buttons []button) {
		if devices&device != 0 {
			for i := range buttons {
				f(&buttons[i])
			}
		}
	}
	each(input.Keyboard, in.buttons[:firstMouseButton])
	each(input.Pointer, in.buttons[firstMouseButton:firstPadButton])
	each(input.Pads, in.buttons[firstPadButton:])
	if devices&input.Pointer != 0 {
		for i := range in.fingers {
			f(&in.fingers[i].button)
		}
	}
}

// beginFrame gives what was pressed on blocked devices to the tool that blocked them, and lifts the block.
func (in *inputs) beginFrame() {
	in.eachButton(in.blocked, func(b *button) { b.beginFrame(true) })
	in.eachButton(input.AllDevices&^in.blocked, func(b *button) { b.beginFrame(false) })
	in.emptyQueuedStream(in.blocked)
	in.forgetLiftedFingers()
	in.events = in.events[:0]
	in.inFrame = stream{text: in.inFrame.text[:0]}
	in.ticking = false
	in.withTools = in.blocked
	in.blocked = 0
}

func (in *inputs) emptyQueuedStream(devices input.Devices) {
	if devices&input.Keyboard != 0 {
		in.queued.text = in.queued.text[:0]
	}
	if devices&input.Pointer != 0 {
		in.queued.wheel = geom.Vec{}
	}
}

func (in *inputs) BeginTick() {
	in.ticking = true
	in.inTick, in.queued = in.queued, stream{text: in.inTick.text[:0]}
	for i := range in.buttons {
		in.buttons[i].beginTick()
	}
	for i := range in.fingers {
		in.fingers[i].beginTick()
	}
}

func (in *inputs) EndTick() { in.ticking = false }

func (in *inputs) WithholdPresses(devices input.Devices) {
	in.eachButton(devices, (*button).withhold)
	in.emptyQueuedStream(devices)
}

func (in *inputs) ExpectPress(press input.Event) {
	switch {
	case press.Kind == input.KeyPressed && int(press.Key) < firstMouseButton:
		in.buttons[press.Key].expected = true
	case press.Kind == input.MousePressed && firstMouseButton+int(press.Mouse) < firstPadButton:
		in.buttons[firstMouseButton+int(press.Mouse)].expected = true
	case press.Kind == input.PadButtonPressed && press.Button < input.PadButtonCount:
		for pad := range input.MaxPads {
			in.buttons[padButtonIndex(pad, press.Button)].expected = true
		}
	}
}

func (in *inputs) DiscardTickInput() { in.WithholdPresses(input.AllDevices) }

func (in *inputs) RestoreTickInput() {
	in.eachButton(input.AllDevices, func(b *button) { b.withheld = false })
}

func (in *inputs) BlockInput(devices input.Devices) { in.blocked = devices }

func (in *inputs) EndTools() { in.withTools = in.blocked }

// hidden reports whether the button's current press belongs to someone other than whoever is asking now.
func (in *inputs) hidden(device input.Devices, b *button) bool {
	switch {
	case in.blocked&device != 0:
		return true
	case in.ticking:
		return b.hiddenFromTicks()
	}
	return b.captured && in.withTools&device == 0
}

// sample is a button as the game may see it now.
type sample struct {
	held bool
	edges
}

func (in *inputs) sample(device input.Devices, index int, exists bool) sample {
	if !exists {
		return sample{}
	}
	return in.sampleOf(device, &in.buttons[index])
}

func (in *inputs) sampleOf(device input.Devices, b *button) sample {
	if in.blocked&device != 0 {
		return sample{}
	}
	hidden := in.hidden(device, b)
	switch {
	case in.ticking:
		return sample{b.held && !hidden || b.tick.down, b.tick}
	case hidden:
		return sample{}
	}
	return sample{b.held || b.frame.down, b.frame}
}

func (in *inputs) stream(device input.Devices) stream {
	switch {
	case in.blocked&device != 0:
		return stream{}
	case in.ticking:
		return in.inTick
	case device == input.Keyboard && in.hidden(device, &in.buttons[in.repeating]):
		return stream{}
	}
	return in.inFrame
}

func (in *inputs) Events() []input.Event {
	if !slices.ContainsFunc(in.events, in.hidesEvent) {
		return in.events
	}
	in.visibleEvents = append(in.visibleEvents[:0], in.events...)
	in.visibleEvents = slices.DeleteFunc(in.visibleEvents, in.hidesEvent)
	return in.visibleEvents
}

func (in *inputs) hidesEvent(e input.Event) bool {
	device := e.Kind.Device()
	switch e.Kind {
	case input.KeyReleased:
		return in.hidden(device, &in.buttons[e.Key])
	case input.TextTyped:
		return in.hidden(device, &in.buttons[in.repeating])
	case input.MouseReleased:
		return in.hidden(device, &in.buttons[firstMouseButton+int(e.Mouse)])
	case input.PadButtonReleased:
		return in.hidden(device, &in.buttons[padButtonIndex(e.Pad, e.Button)])
	}
	return in.blocked&device != 0
}
