package main

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/engine"
)

// These note in a replay whether the menus were skipped, and for which stage.
const (
	demoKey  = "demo"
	stageKey = "stage"
)

// builtInOfVersion1 is the fingerprint that a replay of version 1 has if it was recorded without a mod.
const builtInOfVersion1 = "582858f17ecd8a46"

// adoptReplay reads the file of -replay, if there is one, and sets the options that it began with.
func (o *options) adoptReplay() (*engine.Replay, error) {
	if o.replay == "" {
		return nil, nil
	}
	replay, err := engine.LoadReplay(vfs.Disk{}, o.replay)
	if err == nil {
		o.seed = replay.Seed
		o.demo = replay.Setup[demoKey] == "true"
		o.stage, _ = strconv.Atoi(replay.Setup[stageKey]) // a wrong stage fails the replay's first checksum
	}
	return replay, err
}

// resume loads the saved game, and starts playback and recording, as the options ask.
func (a *app) resume(opts launch, replay *engine.Replay) error {
	if opts.load != "" {
		if err := a.load(opts); err != nil {
			return err
		}
	}
	if replay == nil && opts.record == "" {
		return nil
	}
	fingerprint, err := opts.fingerprint()
	if err != nil {
		return err
	}
	if replay != nil {
		if err := a.playBack(opts, replay, fingerprint); err != nil {
			return fmt.Errorf("%s: %w", opts.replay, err)
		}
	}
	if opts.record != "" {
		a.recording = a.engine.Record(fingerprint, 1)
		a.recording.Setup = map[string]string{demoKey: strconv.FormatBool(opts.demo), stageKey: strconv.Itoa(opts.stage)}
		if opts.load != "" {
			// The replay holds the game that it starts from, so that the save may be overwritten.
			a.engine.WorldReplaced()
		}
	}
	return nil
}

// fingerprint identifies the data that the simulation reads. A mod's other files, such as its notes, do not count.
func (l launch) fingerprint() (string, error) {
	read := vfs.New()
	for _, folder := range [...]string{"prefabs", "sprites", "stages"} {
		files, err := fs.Sub(l.files, folder)
		if err != nil {
			return "", err
		}
		read.Mount(&vfs.Mount{FS: files, Name: folder, Prefix: folder})
	}
	return engine.Fingerprint(read)
}

func (a *app) load(opts launch) error {
	loaded, err := a.game.Registry.LoadGame(a.engine.World, vfs.Disk{}, opts.load)
	if err != nil {
		return err
	}
	if err := a.game.CheckSession(); err != nil {
		return fmt.Errorf("%s: %w", opts.load, err)
	}
	if loaded.Version == 1 {
		a.game.MigrateSavedInput()
	}
	a.game.GoOffline()
	return nil
}

func (a *app) playBack(opts launch, replay *engine.Replay, fingerprint string) error {
	// The engine cannot compare a fingerprint of version 1 with today's, but that of the game without a mod is known.
	if replay.Version() == 1 && replay.Game != builtInOfVersion1 && opts.mod == nil {
		return fmt.Errorf("%w: it was recorded with a mod; give -assets with that mod", engine.ErrOtherGame)
	}
	a.game.MigrateReplay(replay)
	return a.engine.Play(replay, fingerprint)
}

// keep writes the saved game and the replay, as the options ask.
func (a *app) keep(opts launch) (err error) {
	if opts.save != "" {
		err = a.game.Registry.SaveGame(a.engine.World, vfs.Disk{}, opts.save)
	}
	if a.recording != nil {
		err = errors.Join(err, a.recording.Save(vfs.Disk{}, opts.record))
	}
	return err
}
