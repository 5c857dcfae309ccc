package engine

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/engine/internal/bounded"
	"github.com/sortie/sortie/internal/textfile"
)

// bindingsVersion is the version that is written. Version 1 knew no halves of the
// keyboard, so a game for several players had actions for each.
const bindingsVersion = 2

type bindingsFile[B any] struct {
	Version int            `json:"version"`
	Actions map[string][]B `json:"actions"`
}

type formerAction struct {
	name    string
	action  Action
	devices Devices
}

// Formerly migrates bindings that a game saved when it had actions for each player: what
// a file of version 1 holds under name is loaded as action's bindings on the given devices.
// Call it before [Actions.Load], for each player's old name, the first player's too.
func (a *Actions) Formerly(name string, action Action, devices Devices) {
	a.former = append(a.former, formerAction{strings.ToLower(name), action, devices})
}

// Save writes the bindings that differ from the defaults to a JSON file, atomically. See [vfs.UserDir].
func (a *Actions) Save(files vfs.WriteFS, name string) error {
	file := bindingsFile[Binding]{bindingsVersion, a.chosen}
	if file.Actions == nil {
		file.Actions = map[string][]Binding{}
	}
	return files.WriteFile(name, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(file)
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
	file, err := readBindings(name, text)
	if err != nil {
		return err
	}
	a.chosen = file.Actions
	if file.Version == 1 {
		a.migrateFormer()
	}
	a.apply()
	return nil
}

// migrateFormer moves the bindings that were loaded under former names to their actions and devices.
func (a *Actions) migrateFormer() {
	loaded := make([][]Binding, len(a.former))
	for i, former := range a.former {
		loaded[i] = a.chosen[former.name]
	}
	for _, former := range a.former {
		delete(a.chosen, former.name)
	}
	a.apply()
	for i, former := range a.former {
		if loaded[i] != nil {
			a.RebindOn(former.devices, former.action, loaded[i]...)
		}
	}
}

// readBindings returns a file's bindings by the action's name in lower case. No list is nil.
func readBindings(name string, text []byte) (*bindingsFile[Binding], error) {
	var file bindingsFile[string]
	if err := textfile.VersionedJSON(name, text, &file, bindingsVersion); err != nil {
		return nil, err
	}
	if file.Version == 0 {
		return nil, fmt.Errorf(`%s: it has no "version", which is %d for bindings that are saved now`, name, bindingsVersion)
	}
	chosen := map[string][]Binding{}
	for _, field := range textfile.Keys(text) {
		// Only "actions" is an object, and so has keys.
		for _, action := range textfile.Keys(text[field.Value:]) {
			place := field.Value + action.Offset
			key := strings.ToLower(action.Name)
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
	return &bindingsFile[Binding]{file.Version, chosen}, nil
}
