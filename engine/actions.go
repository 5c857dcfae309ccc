package engine

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/engine/internal/bounded"
	"github.com/sortie/sortie/internal/textfile"
	"github.com/sortie/sortie/runtime"
)

// Actions maps keys, mouse buttons and gamepads to named things that a player
// can do. The zero value has none.
type Actions struct {
	// UsePointer puts the mouse position into every [Input], and so into replays and checksums.
	UsePointer bool

	defined []action
	// chosen holds the player's own bindings by name in lower case, those of actions that this game does not define included.
	chosen map[string][]Binding
}

type action struct {
	name               string
	defaults, bindings []Binding
}

// Define adds an action with its default bindings. Actions are numbered from 0 in the order of definition.
func (a *Actions) Define(name string, defaults ...Binding) Action {
	if len(a.defined) == MaxActions || slices.ContainsFunc(a.defined, func(d action) bool { return strings.EqualFold(d.name, name) }) {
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

// Bindings returns what an action is bound to. Do not change the slice.
func (a *Actions) Bindings(action Action) []Binding { return a.defined[action].bindings }

// Rebind replaces an action's bindings.
func (a *Actions) Rebind(action Action, bindings ...Binding) {
	if a.chosen == nil {
		a.chosen = map[string][]Binding{}
	}
	a.chosen[strings.ToLower(a.defined[action].name)] = append([]Binding{}, bindings...)
	a.apply()
}

// Reset goes back to the default bindings.
func (a *Actions) Reset() {
	a.chosen = nil
	a.apply()
}

func (a *Actions) apply() {
	for i := range a.defined {
		action := &a.defined[i]
		var ok bool
		if action.bindings, ok = a.chosen[strings.ToLower(action.name)]; !ok {
			action.bindings = action.defaults
		}
	}
}

// Read returns the state of every action now. The engine calls it for each tick.
func (a *Actions) Read(devices runtime.Input) Input {
	var in Input
	for i := range a.defined {
		var strongest float32
		for _, b := range a.defined[i].bindings {
			strength, pressed := b.read(devices)
			if strongest = max(strongest, strength); pressed {
				in.Presses |= 1 << i
			}
		}
		in.Set(Action(i), strongest)
	}
	if a.UsePointer {
		in.Pointer = devices.MousePosition()
	}
	return in
}

const bindingsVersion = 1

type bindingsFile[B any] struct {
	Version int            `json:"version"`
	Actions map[string][]B `json:"actions"`
}

// Save writes the bindings that differ from the defaults to a JSON file, atomically. See [vfs.UserDir].
func (a *Actions) Save(files vfs.WriteFS, name string) error {
	return files.WriteFile(name, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(bindingsFile[Binding]{bindingsVersion, a.chosen})
	})
}

// Load reads what Save wrote. An action that the file leaves out has its
// defaults. After an error, which is [fs.ErrNotExist] if nothing was saved, the bindings are unchanged.
func (a *Actions) Load(files fs.FS, name string) error {
	data, err := bounded.ReadFile(files, name)
	if err != nil {
		return err
	}
	text, err := textfile.Decode(name, data)
	if err != nil {
		return err
	}
	chosen, err := readBindings(name, text)
	if err == nil {
		a.chosen = chosen
		a.apply()
	}
	return err
}

func readBindings(name string, text []byte) (map[string][]Binding, error) {
	var file bindingsFile[string]
	// A later version may not fit the struct, so its number counts for more than that error.
	err := textfile.JSON(name, text, &file)
	if file.Version > bindingsVersion || err == nil && file.Version != bindingsVersion {
		return nil, fmt.Errorf(`%s: "version" is %d, and this program reads bindings of version %d`, name, file.Version, bindingsVersion)
	}
	if err := cmp.Or(err, textfile.CheckKeys(name, text, file)); err != nil {
		return nil, err
	}
	chosen := map[string][]Binding{}
	for _, field := range textfile.Keys(text) {
		// Only "actions" is an object, and so has keys.
		for _, action := range textfile.Keys(text[field.Value:]) {
			place, key := field.Value+action.Offset, strings.ToLower(action.Name)
			if chosen[key] != nil {
				return nil, textfile.At(name, text, place, fmt.Errorf("action %q is given twice", action.Name))
			}
			chosen[key] = make([]Binding, len(file.Actions[action.Name]))
			for i, binding := range file.Actions[action.Name] {
				if err := chosen[key][i].UnmarshalText([]byte(binding)); err != nil {
					return nil, textfile.At(name, text, place, fmt.Errorf("action %q: %w", action.Name, err))
				}
			}
		}
	}
	return chosen, nil
}
