package main

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine"
)

// These note in a replay whether the menus were skipped, and for which stage.
const (
	demoKey  = "demo"
	stageKey = "stage"
)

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
		loaded, err := a.game.Registry.LoadGame(a.engine.World, vfs.Disk{}, opts.load)
		if err != nil {
			return err
		}
		if phase := a.game.Session.Phase; phase > rules.Lost {
			return fmt.Errorf("%s: Session.Phase is %d; want one of %q", opts.load, phase, phase.EnumNames())
		}
		if stage, last := a.game.Session.Stage, a.game.Stages.Count(); stage > last {
			return fmt.Errorf("%s was saved in stage %d, and the game has %d: give -assets with the mod that it was played with", opts.load, stage, last)
		}
		for _, warning := range loaded.Warnings {
			opts.log.Warn(warning.Error())
		}
	}
	if replay == nil && opts.record == "" {
		return nil
	}
	fingerprint, err := engine.Fingerprint(opts.files)
	if err != nil {
		return err
	}
	if replay != nil {
		if err := a.engine.Play(replay, fingerprint); err != nil {
			return fmt.Errorf("%s: %w", opts.replay, err)
		}
	}
	if opts.record != "" {
		a.recording = a.engine.Record(fingerprint, 1)
		a.recording.Setup = map[string]string{demoKey: strconv.FormatBool(opts.demo), stageKey: strconv.Itoa(opts.stage)}
	}
	return nil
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
