package anim

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine/internal/notation"
	"github.com/sortie/sortie/internal/spelling"
	"github.com/sortie/sortie/internal/textfile"
)

const (
	// machineVersion is the newest version of the file format.
	machineVersion = 1
	// maxMachineItems is the most states, the most transitions, and the most parameters with triggers, in one file.
	maxMachineItems = 1024
)

type machineFile struct {
	Version     int                        `json:"version"`
	Sheet       string                     `json:"sheet"`
	Start       string                     `json:"start"`
	Parameters  map[string]json.RawMessage `json:"parameters"`
	Triggers    []string                   `json:"triggers"`
	States      map[string]stateEntry      `json:"states"`
	Transitions []transitionEntry          `json:"transitions"`
}

type stateEntry struct {
	Tag     *string           `json:"tag"`
	Speed   *float32          `json:"speed"`
	Once    bool              `json:"once"`
	Despawn bool              `json:"despawn"`
	Next    string            `json:"next"`
	Events  map[string]string `json:"events"`
}

type transitionEntry struct {
	From string `json:"from"`
	To   string `json:"to"`
	When string `json:"when"`
}

// machineReader builds a machine from its file.
type machineReader struct {
	Machine
	file      machineFile
	name      string
	text      []byte
	loaded    *assets.Sheet
	sheetName string
	// states are in the order of their names.
	states []*state
}

func loadMachine(ctx *assets.Context) (*Machine, error) {
	text, err := ctx.Text()
	if err != nil {
		return nil, err
	}
	r := &machineReader{name: ctx.Name(), text: text}
	if err := r.decode(); err != nil {
		return nil, err
	}
	r.sheetName = ctx.Relative(r.file.Sheet)
	r.sheet, r.loaded, err = assets.Acquire[assets.Sheet](ctx, r.sheetName)
	if err != nil {
		return nil, r.at(err, "sheet")
	}
	for _, read := range []func() error{r.readParameters, r.readStates, r.readTransitions} {
		if err := read(); err != nil {
			return nil, err
		}
	}
	return new(r.Machine), nil
}

func (r *machineReader) decode() error {
	f := &r.file
	if err := textfile.VersionedJSON(r.name, r.text, f, machineVersion); err != nil {
		return err
	}
	switch {
	case f.Sheet == "":
		return r.at(errors.New(`a state machine needs a "sheet"`), "sheet")
	case len(f.States) == 0:
		return r.at(errors.New(`a state machine needs "states"`), "states")
	case f.Start == "":
		return r.at(errors.New(`a state machine needs a "start", which is the name of a state`), "start")
	case max(len(f.States), len(f.Transitions), len(f.Parameters)+len(f.Triggers)) > maxMachineItems:
		return r.at(fmt.Errorf("the limit is %d each of states, transitions, and parameters with triggers", maxMachineItems))
	}
	return nil
}

// at gives an error the place of the value that a path of keys and indices leads to, or of the nearest that is there.
func (r *machineReader) at(cause error, path ...string) error {
	_, offset := textfile.Locate(r.text, path...)
	return textfile.At(r.name, r.text, offset, cause)
}

func (r *machineReader) readParameters() error {
	r.indexOf = map[string]int{}
	for _, name := range slices.Sorted(maps.Keys(r.file.Parameters)) {
		initial, ok := parseValue(string(r.file.Parameters[name]))
		if !ok {
			return r.at(fmt.Errorf("the first value of %q must be a number, true or false", name), "parameters", name)
		}
		if err := r.addParameter(parameter{name: name, initial: initial}); err != nil {
			return r.at(err, "parameters", name)
		}
	}
	for i, name := range r.file.Triggers {
		if err := r.addParameter(parameter{name: name, trigger: true}); err != nil {
			return r.at(err, "triggers", strconv.Itoa(i))
		}
	}
	return nil
}

func (r *machineReader) addParameter(p parameter) error {
	if _, taken := r.indexOf[p.name]; taken || p.name == doneName {
		return fmt.Errorf("the name %q is taken", p.name)
	}
	if !notation.IsName(p.name) {
		return fmt.Errorf("%q cannot be written in a condition; start with a letter, and leave out spaces and operators", p.name)
	}
	r.indexOf[p.name] = len(r.parameters)
	r.parameters = append(r.parameters, p)
	return nil
}

func (r *machineReader) readStates() (err error) {
	r.byName = map[string]*state{}
	for _, name := range slices.Sorted(maps.Keys(r.file.States)) {
		r.byName[name] = &state{name: name}
		r.states = append(r.states, r.byName[name])
	}
	for _, s := range r.states {
		if err := r.readState(s, r.file.States[s.name]); err != nil {
			return err
		}
	}
	r.start, err = r.stateAt(r.file.Start, "start")
	return err
}

// stateAt returns the state that is named at a path in the file: exactly, or else
// the only one whose name differs by letter case or by spaces round it.
func (r *machineReader) stateAt(name string, path ...string) (*state, error) {
	if s := r.byName[name]; s != nil {
		return s, nil
	}
	var alike []*state
	for _, s := range r.states {
		if strings.EqualFold(s.name, strings.TrimSpace(name)) {
			alike = append(alike, s)
		}
	}
	if len(alike) == 1 {
		return alike[0], nil
	}
	return nil, r.at(fmt.Errorf("there is no state %q%s", name, r.stateHint(name)), path...)
}

func (m *Machine) stateHint(name string) string {
	return spelling.Hint(name, slices.Sorted(maps.Keys(m.byName)))
}

func (r *machineReader) readState(s *state, entry stateEntry) (err error) {
	s.tag = *cmp.Or(entry.Tag, &s.name)
	s.speed = *cmp.Or(entry.Speed, new(float32(1)))
	s.once = entry.Once || entry.Next != ""
	s.despawn = entry.Despawn
	tag := r.loaded.Tag(s.tag)
	switch {
	case s.name == "" || strings.Contains(s.name, ","):
		return r.at(fmt.Errorf("a state cannot be called %q; give it a name with no comma", s.name), "states", s.name)
	case tag == nil:
		return r.at(missingTag(r.sheetName, r.loaded, s.tag), "states", s.name, "tag")
	case s.speed == 0:
		return r.at(errors.New("a speed of 0 would never move on; leave it out for 1"), "states", s.name, "speed")
	case entry.Despawn && entry.Next != "":
		return r.at(errors.New(`a state cannot have both "despawn" and "next"`), "states", s.name, "next")
	case entry.Next != "":
		if s.next, err = r.stateAt(entry.Next, "states", s.name, "next"); err != nil {
			return err
		}
	}
	s.events = map[int][]string{}
	for _, key := range slices.Sorted(maps.Keys(entry.Events)) {
		place, err := strconv.Atoi(key)
		if err != nil || place < 0 || place >= len(tag.Frames) {
			return r.at(fmt.Errorf("%q is not a frame of %q, which has 0 to %d", key, s.tag, len(tag.Frames)-1), "states", s.name, "events", key)
		}
		s.events[place] = append(s.events[place], namesIn(entry.Events[key])...)
	}
	return nil
}

// namesIn splits a list at its commas.
func namesIn(list string) []string {
	var names []string
	for name := range strings.SplitSeq(list, ",") {
		if name = strings.TrimSpace(name); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func (r *machineReader) readTransitions() error {
	for i, entry := range r.file.Transitions {
		if err := r.readTransition(entry, strconv.Itoa(i)); err != nil {
			return err
		}
	}
	return nil
}

func (r *machineReader) readTransition(entry transitionEntry, index string) error {
	to, err := r.stateAt(entry.To, "transitions", index, "to")
	if err != nil {
		return err
	}
	when, err := parseCondition(entry.When, r.indexOf)
	if err != nil {
		return r.at(err, "transitions", index, "when")
	}
	var from []*state
	for _, name := range namesIn(entry.From) {
		s, err := r.stateAt(name, "transitions", index, "from")
		if err != nil {
			return err
		}
		if when.needsEnd() && !s.once && !s.despawn && r.loaded.Tag(s.tag).Length == 0 {
			return r.at(fmt.Errorf(`%q loops, so it is never done; give it "once": true`, name), "transitions", index, "when")
		}
		from = append(from, s)
	}
	if from == nil {
		from = r.states
	}
	t := &transition{to, when}
	for _, s := range from {
		s.transitions = append(s.transitions, t)
	}
	return nil
}
