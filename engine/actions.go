package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

// Actions maps keys, mouse buttons, gamepads and on-screen controls to named things that a player
// can do. An action is defined once, and each player works it with the
// bindings that are on their own [Devices]. The zero value has none.
type Actions struct {
	// UsePointer puts the mouse position into the [Input] of the player who has
	// [LeftKeys], and so into replays and checksums.
	UsePointer bool

	defined []action
	// chosen holds the player's own bindings by name in lower case, those of actions that this game does not define included.
	chosen  map[string][]Binding
	former  []formerAction
	seating seating
	// screen is nil until on-screen controls are installed.
	screen TouchControls
}

type action struct {
	name               string
	defaults, bindings []Binding
}

// Define adds an action with its default bindings. Actions are numbered from 0 in the order of definition.
func (a *Actions) Define(name string, defaults ...Binding) Action {
	taken := slices.ContainsFunc(a.defined, func(d action) bool { return strings.EqualFold(d.name, name) })
	if taken || len(a.defined) == MaxActions {
		panic(fmt.Sprintf("engine: cannot define action %q: give each of at most %d actions its own name", name, MaxActions))
	}
	a.defined = append(a.defined, action{name: name, defaults: slices.Clone(defaults)})
	a.apply()
	return Action(len(a.defined) - 1)
}

// Names returns the name of each action, in order.
func (a *Actions) Names() []string {
	names := make([]string, len(a.defined))
	for i, action := range a.defined {
		names[i] = action.name
	}
	return names
}

// Bindings returns what an action is bound to, on all devices. Do not change the slice.
func (a *Actions) Bindings(action Action) []Binding { return a.defined[action].bindings }

// BindingsOn returns those of an action's bindings that the given devices can work.
func (a *Actions) BindingsOn(devices Devices, action Action) []Binding {
	return slices.DeleteFunc(slices.Clone(a.Bindings(action)), func(b Binding) bool { return b.listensTo()&devices == 0 })
}

// Rebind replaces an action's bindings, on all devices. If none is on the screen, it keeps the defaults that are.
func (a *Actions) Rebind(action Action, bindings ...Binding) {
	if a.chosen == nil {
		a.chosen = map[string][]Binding{}
	}
	if slices.Equal(onScreen(bindings), onScreen(a.defined[action].defaults)) {
		// They are not the player's choice, so the game's next version is free to change them.
		bindings = offScreen(bindings)
	}
	a.chosen[strings.ToLower(a.defined[action].name)] = append([]Binding{}, bindings...)
	a.apply()
}

// RebindOn replaces one player's bindings of an action, and leaves those on other devices
// as they are. The new ones, such as [Capture] returns, are put on the given devices;
// one that none of them can work is left out.
func (a *Actions) RebindOn(devices Devices, action Action, bindings ...Binding) {
	var all []Binding
	for _, b := range a.Bindings(action) {
		all = b.appendOn(all, b.listensTo()&^devices)
	}
	for _, b := range bindings {
		on := b.listensTo() & devices
		if on == 0 {
			on = devices
		}
		all = b.appendOn(all, on)
	}
	a.Rebind(action, all...)
}

// appendOn appends the bindings that make b's key, button or axis work on the given devices.
func (b Binding) appendOn(list []Binding, devices Devices) []Binding {
	b.pad = 0
	b.right = false
	switch {
	case b.Device() != input.Pads && devices&LeftKeys != 0, b.Device() == input.Pads && devices&AllPads == AllPads:
		return append(list, b)
	case b.Device() == input.Keyboard && devices&RightKeys != 0:
		return append(list, b.OnRightKeys())
	case b.Device() == input.Pads:
		for pad := range input.MaxPads {
			if devices&Pad(pad) != 0 {
				list = append(list, b.OnPad(pad))
			}
		}
	}
	return list
}

// Reset goes back to the default bindings.
func (a *Actions) Reset() {
	a.chosen = nil
	a.apply()
}

// apply gives each action the player's bindings if there are any, and otherwise its defaults.
// Those on the screen count only once there are such controls.
func (a *Actions) apply() {
	for i := range a.defined {
		action := &a.defined[i]
		action.bindings = action.defaults
		if chosen, ok := a.chosen[strings.ToLower(action.name)]; ok {
			action.bindings = chosen
		}
		switch {
		case a.screen == nil:
			action.bindings = offScreen(action.bindings)
		case !slices.ContainsFunc(action.bindings, Binding.OnScreen):
			action.bindings = slices.Concat(action.bindings, onScreen(action.defaults))
		}
	}
}

// Read returns the state of every action now, on all devices together.
func (a *Actions) Read(devices runtime.Input) Input { return a.readDevices(devices, AllDevices) }

func (a *Actions) readDevices(from runtime.Input, on Devices) Input {
	var in Input
	for i := range a.defined {
		strength, pressed := a.readAction(Action(i), from, on)
		in.Set(Action(i), strength)
		if pressed {
			in.Presses |= 1 << i
		}
	}
	if a.UsePointer && on&LeftKeys != 0 {
		in.Pointer = from.MousePosition()
	}
	return in
}

func (a *Actions) readAction(action Action, from runtime.Input, on Devices) (strongest float32, pressed bool) {
	for _, b := range a.defined[action].bindings {
		var strength float32
		var wentDown bool
		if !b.OnScreen() {
			strength, wentDown = b.read(from, on)
		} else if on&b.listensTo() != 0 {
			strength, wentDown = b.readScreen(a.screen)
		}
		strongest = max(strongest, strength)
		pressed = pressed || wentDown
	}
	return strongest, pressed
}
