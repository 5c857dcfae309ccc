package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"io"
	"time"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/cmd/rtype/internal/autopilot"
	"github.com/sortie/sortie/cmd/rtype/internal/film"
	"github.com/sortie/sortie/cmd/rtype/internal/menu"
	"github.com/sortie/sortie/cmd/rtype/internal/online"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/cmd/rtype/internal/view"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/inspect"
	"github.com/sortie/sortie/runtime"
)

const (
	// filmTicks is the ticks in each picture of a GIF: 20 a second, which its clock can count exactly.
	filmTicks   = 3
	filmSeconds = 20
	// uncappedSlice is how long an uncapped game simulates between two frames.
	uncappedSlice = 200 * time.Millisecond
)

// app is the game with all its parts.
type app struct {
	engine    *engine.Engine
	game      *rules.Game
	view      *view.View
	menus     *menu.Menus
	match     *online.Match
	recording *engine.Replay // nil without -record
}

// assemble puts the game together as the options ask.
func assemble(rt runtime.IRuntime, opts launch) (app, error) {
	replay, err := opts.adoptReplay()
	if err != nil {
		return app{}, err
	}
	menu.Preload(rt)
	a, err := installGame(rt, opts)
	if err != nil {
		return app{}, err
	}
	e := a.engine
	if (opts.demo || opts.stage != 0) && !opts.startsOnline() && opts.link == nil {
		a.game.Start(rules.Setup{Stage: opts.stage})
	}
	if opts.demo {
		e.AddController("autopilot", autopilot.New(e, a.game).Control)
	}
	if opts.demo && opts.ticks == 0 && replay == nil {
		e.Add(engine.Final, "end of demo", a.stopAfterOutcome)
	}
	if opts.runsFlatOut() {
		uncap(e)
	}
	if opts.mod != nil {
		if err := opts.mod.Watch(e, opts.log, a.check); err != nil {
			return app{}, err
		}
	}
	if err := a.resume(opts, replay); err != nil {
		return app{}, err
	}
	if err := a.connect(opts); err != nil {
		return app{}, err
	}
	a.menus, err = menu.Install(e, a.game, a.view, opts.profile, a.match, menu.Options{
		Watching: opts.demo || replay != nil, Stage: opts.stage, Unranked: opts.mod != nil, Log: opts.log,
		RelayOnly: opts.relay,
	})
	return a, err
}

// installGame makes an engine with the rules, their picture and sound, and the means to go online.
func installGame(rt runtime.IRuntime, opts launch) (app, error) {
	e := engine.New(rt, opts.seed)
	e.StopAt = opts.ticks
	e.SyncTest = opts.syncTest
	game, err := rules.Install(e)
	if err != nil {
		return app{}, err
	}
	if stages := game.Stages.Count(); opts.stage > stages {
		return app{}, fmt.Errorf("-stage %d: the game's stages are 1 to %d", opts.stage, stages)
	}
	v, err := view.Install(e, game)
	if err == nil && !opts.uncapped {
		err = view.InstallSound(e, game)
	}
	return app{engine: e, game: game, view: v, match: online.Install(e, game, opts.onlineOptions())}, err
}

// stopAfterOutcome ends a demo a second after its game is over.
func (a *app) stopAfterOutcome() {
	if s := a.game.Session; s.Over() && s.Since >= rules.OutcomeTicks+engine.TickRate {
		a.engine.Stop(nil)
	}
}

// uncap has an engine spend nearly all of its time on ticks.
func uncap(e *engine.Engine) {
	e.TicksPerFrame = 1
	e.Add(engine.Frame, "uncapped", func() {
		for start := time.Now(); !e.Stopped() && !e.Paused && !e.Shared() && time.Since(start) < uncappedSlice; {
			e.StepPlayer()
		}
	})
}

// check loads all of the game's data, and returns what is wrong with it.
func (a *app) check() error {
	if err := a.game.Check(); err != nil {
		return err
	}
	return view.CheckMusic(a.engine.Runtime.Assets(), a.game)
}

// play runs the game to its end, and then writes what the options ask for.
func play(rt runtime.IRuntime, opts launch, stdout io.Writer) error {
	a, err := assemble(rt, opts)
	if err != nil {
		return err
	}
	e := a.engine
	if !opts.uncapped {
		inspect.Install(e, inspect.Options{Registry: a.game.Registry, Terrain: func() collide.Terrain { return a.game.Stage().Terrain }})
	}
	// Where a sprite lies in the atlas can change how it rounds, so a run that writes a picture leaves nothing to timing.
	if !opts.uncapped && opts.screenshot == "" && opts.gif == "" {
		installPreloader(e, a.view)
	}
	e.Add(engine.Tools, "diagnosis", a.offerDiagnosis)
	reel := film.NewReel(filmSeconds*engine.TickRate/filmTicks, filmTicks*time.Second/engine.TickRate)
	if opts.gif != "" {
		e.Add(engine.Final, "film", func() {
			tooEarly := e.Ticks()+filmSeconds*engine.TickRate < opts.ticks
			if (e.Ticks()%filmTicks == 0 || e.Stopped()) && !tooEarly {
				reel.Add(a.view.Picture())
			}
		})
	}
	var frames frameLog
	if opts.benchmark != "" {
		a.timeFrames(&frames)
	}
	err = e.Run()
	a.match.Close()
	err = errors.Join(err, a.keep(opts))
	defer a.menus.Close()
	if opts.screenshot != "" {
		err = errors.Join(err, vfs.WriteFile(opts.screenshot, func(w io.Writer) error { return png.Encode(w, a.view.Picture()) }))
	}
	if opts.gif != "" {
		err = errors.Join(err, vfs.WriteFile(opts.gif, reel.Encode))
	}
	if opts.benchmark != "" {
		err = errors.Join(err, vfs.WriteFile(opts.benchmark, frames.encode))
	}
	if opts.report {
		err = errors.Join(err, json.NewEncoder(stdout).Encode(a.report()))
	}
	return err
}
