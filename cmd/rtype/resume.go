package main

import (
	"errors"
	"fmt"
	"log/slog"
	"strconv"

	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine"
)

// demoKey notes in a replay whether the menus were skipped.
const demoKey = "demo"

// adoptReplay reads the file of -replay, if there is one, and sets the options that it began with.
func (o *options) adoptReplay() (*engine.Replay, error) {
	if o.replay == "" {
		return nil, nil
	}
	replay, err := engine.LoadReplay(o.replay)
	if err == nil {
		o.seed, o.demo = replay.Seed, replay.Setup[demoKey] == "true"
	}
	return replay, err
}

// resume loads the saved game, and starts playback and recording, as the options ask.
func (a *app) resume(opts options, replay *engine.Replay) error {
	if opts.load != "" {
		loaded, err := a.game.Registry.LoadGame(a.engine.World, opts.load)
		if err != nil {
			return err
		}
		if phase := a.game.Session.Phase; phase > rules.Lost {
			return fmt.Errorf("%s: Session.Phase is %d; want title, playing, won or lost", opts.load, phase)
		}
		for _, warning := range loaded.Warnings {
			slog.Warn(warning.Error())
		}
	}
	if replay == nil && opts.record == "" {
		return nil
	}
	fingerprint, err := engine.Fingerprint(data())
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
		a.recording.Setup = map[string]string{demoKey: strconv.FormatBool(opts.demo)}
	}
	return nil
}

// keep writes the saved game and the replay, as the options ask.
func (a *app) keep(opts options) (err error) {
	if opts.save != "" {
		err = a.game.Registry.SaveGame(a.engine.World, opts.save)
	}
	if a.recording != nil {
		err = errors.Join(err, a.recording.Save(opts.record))
	}
	return err
}
