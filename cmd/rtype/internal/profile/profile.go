// Package profile keeps a player's settings, controls and high scores, each in a JSON file with a version.
//
// Nothing that goes wrong with a file stops the game. One that is damaged, or
// from a newer release, is copied aside before anything takes its name; if that
// cannot be done, it is not written to.
package profile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/engine"
)

const (
	settingsFile = "settings.json"
	controlsFile = "controls.json"
	scoresFile   = "scores.json"

	// maxFileSize is hundreds of times what the game writes.
	maxFileSize = 1 << 20
)

// Profile is what the game remembers of its players.
type Profile struct {
	Settings Settings
	Scores   Scores

	files    vfs.WriteFS // nil if nothing is kept
	guest    bool
	saved    Settings
	problems []Problem
}

// Problem is something that went wrong with a file.
type Problem struct {
	// Summary is one short line for the player.
	Summary string
	Err     error
}

// Open reads the settings and scores. With nil files it has the defaults, and keeps changes only in memory.
func Open(files vfs.WriteFS) *Profile {
	p := &Profile{files: files, Settings: defaultSettings()}
	p.load(settingsFile, p.Settings.read)
	p.load(scoresFile, p.Scores.read)
	p.saved = p.Settings
	return p
}

// OpenAsGuest is [Open] for a run whose result must not depend on who starts it. It
// takes only what leaves the simulation and its picture alone, and writes nothing.
func OpenAsGuest(files vfs.WriteFS) *Profile {
	p := &Profile{files: files, guest: true}
	own := defaultSettings()
	p.load(settingsFile, own.read)
	p.Settings = defaultSettings()
	p.Settings.Sound, p.Settings.Screen = own.Sound, own.Screen
	return p
}

// IsGuest reports whether the profile came from [OpenAsGuest].
func (p *Profile) IsGuest() bool { return p.guest }

// TakeProblems returns what has gone wrong since the last call.
func (p *Profile) TakeProblems() []Problem {
	problems := p.problems
	p.problems = nil
	return problems
}

// SaveSettings writes the settings if they have changed.
func (p *Profile) SaveSettings() {
	if p.Settings != p.saved && p.replace(settingsFile, new(Settings).read, func() error { return encode(p.files, settingsFile, &p.Settings) }) {
		p.saved = p.Settings
	}
}

// LoadControls gives the actions the player's own bindings.
func (p *Profile) LoadControls(actions *engine.Actions) {
	p.load(controlsFile, func([]byte) error { return actions.Load(p.files, controlsFile) })
}

// SaveControls writes the bindings of the actions.
func (p *Profile) SaveControls(actions *engine.Actions) {
	check := func([]byte) error { return new(engine.Actions).Load(p.files, controlsFile) }
	p.replace(controlsFile, check, func() error { return actions.Save(p.files, controlsFile) })
}

// AddScore puts an entry in its table and saves it. It returns its place from 0, or -1 if it is too low.
func (p *Profile) AddScore(table int, entry Entry) (place int) {
	if !p.guest {
		// Another copy of the game may have added to the file.
		var stored Scores
		p.load(scoresFile, stored.read)
		p.Scores.merge(&stored)
	}
	if place = p.Scores.add(table, entry); place >= 0 {
		p.replace(scoresFile, new(Scores).read, func() error { return encode(p.files, scoresFile, &p.Scores) })
	}
	return place
}

// load gives a file, if there is one, to read. It reports whether the file can be replaced with nothing lost.
func (p *Profile) load(name string, read func([]byte) error) (replaceable bool) {
	if p.files == nil {
		return false
	}
	data, err := p.contents(name)
	if errors.Is(err, fs.ErrNotExist) {
		return true
	}
	if err == nil {
		if err = read(data); err == nil {
			return true
		}
		if !p.guest {
			if err = p.setAside(name, data, err); err == nil {
				return true
			}
		}
	}
	p.problems = append(p.problems, Problem{"Cannot use " + name + ": it is left as it is", err})
	return false
}

func (p *Profile) contents(name string) ([]byte, error) {
	file, err := p.files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("%s: larger than %d bytes", name, maxFileSize)
	}
	return data, err
}

// setAside copies a file to the first free name such as "scores.kept-1.json", unless one of those is a copy already.
func (p *Profile) setAside(name string, data []byte, cause error) error {
	for n := 1; ; n++ {
		aside := strings.Replace(name, ".", ".kept-"+strconv.Itoa(n)+".", 1)
		switch other, err := p.contents(aside); {
		case errors.Is(err, fs.ErrNotExist):
			err := p.files.WriteFile(aside, func(w io.Writer) error {
				_, err := w.Write(data)
				return err
			})
			if err != nil {
				return errors.Join(cause, err)
			}
			p.problems = append(p.problems, Problem{"Cannot use " + name + ": it is kept as " + aside, cause})
			return nil
		case err != nil:
			return errors.Join(cause, err)
		case bytes.Equal(other, data):
			return nil
		}
	}
}

// replace calls write, once what the file holds now has passed the check or been set aside.
func (p *Profile) replace(name string, check func([]byte) error, write func() error) (done bool) {
	if p.guest || !p.load(name, check) {
		return false
	}
	err := write()
	if err != nil {
		p.problems = append(p.problems, Problem{"Cannot save " + name, err})
	}
	return err == nil
}
