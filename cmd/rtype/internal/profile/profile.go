// Package profile keeps a player's settings, controls and high scores, each in a JSON file with a version.
//
// Several copies of the game may share the files, as two tabs of a browser do. So
// each change is made to what the file holds at that moment, and the rest is kept.
//
// Nothing that goes wrong with a file stops the game. One that is damaged, or
// from a newer release, is copied aside before anything takes its name; if that
// cannot be done, it is not written to.
package profile

import "github.com/sortie/sortie/assets/vfs"

// blockedKey is that of the problem of having no storage.
const blockedKey = "storage.blocked"

// Profile is what the game remembers of its players.
type Profile struct {
	Settings Settings
	// Scores is for reading. Change it with [Profile.PutScore].
	Scores Scores

	files       vfs.WriteFS // nil if nothing is kept
	unavailable error       // why files is nil, if the player should be told
	guest       bool
	problems    []Problem

	// savedSettings is Settings as it was at the last write that succeeded, and triedSettings at the last attempt.
	savedSettings, triedSettings Settings
	// storedScores is what the file last held. Scores is that with unsavedScores applied.
	storedScores  Scores
	unsavedScores []scoreChange
	// unsavedControls says that the bindings in memory have changes that the file lacks.
	unsavedControls bool
}

// Problem is something that went wrong with a file.
type Problem struct {
	// Key names one short line for the player, in the game's languages.
	Key string
	// File is the one that it is about, and Aside the name under which that has been kept.
	File, Aside string
	Err         error
}

// Open reads the settings and scores. With nil files it has the defaults, and keeps changes only in memory.
func Open(files vfs.WriteFS) *Profile {
	p := &Profile{files: files, Settings: defaultSettings()}
	p.load(settingsFile, p.Settings.read)
	p.savedSettings = p.Settings
	p.triedSettings = p.Settings
	p.RefreshScores()
	return p
}

// OpenWithoutStorage returns a profile for a player whose files cannot be reached. It keeps
// changes only in memory, and reports that as a [Problem] now and at each change.
func OpenWithoutStorage(cause error) *Profile {
	p := Open(nil)
	p.unavailable = cause
	p.report(Problem{Key: blockedKey, Err: cause})
	return p
}

// OpenAsGuest is [Open] for a run whose result must not depend on who starts it. It
// takes only what leaves the simulation and its picture alone, and writes nothing.
func OpenAsGuest(files vfs.WriteFS) *Profile {
	p := &Profile{files: files, guest: true, Settings: defaultSettings()}
	own := defaultSettings()
	p.load(settingsFile, own.read)
	p.Settings.Sound = own.Sound
	p.Settings.Screen = own.Screen
	p.Settings.Online = own.Online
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

func (p *Profile) report(problem Problem) { p.problems = append(p.problems, problem) }

// Flush tries again to write the settings and scores that could not be written when they changed.
func (p *Profile) Flush() {
	if p.Settings != p.savedSettings {
		p.writeSettings()
	}
	if len(p.unsavedScores) > 0 {
		p.writeScores()
	}
}
