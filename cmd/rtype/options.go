package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"

	"github.com/sortie/sortie/engine/netplay"
)

type options struct {
	demo, uncapped, report     bool
	diagnose, version          bool
	syncTest                   bool
	seed, ticks                uint64
	benchmark                  string
	screenshot, gif            string
	record, replay, save, load string
	assets, dumpAssets         string
	stage                      int // 0 without -stage

	host, join, web string
	relay           bool
	net             netplay.Conditions
}

// scripted reports whether the run must give the same result whoever starts it.
func (o options) scripted() bool {
	return o.demo || o.report || o.uncapped || o.replay != "" || o.load != "" || o.screenshot != "" || o.gif != "" || o.benchmark != ""
}

// runsFlatOut reports whether the simulation runs as fast as it can. An online game keeps time with the other machine.
func (o options) runsFlatOut() bool { return o.uncapped && !o.startsOnline() }

// parseOptions reads the command line. It has told the user of any error that it returns.
func parseOptions(args []string, messages io.Writer) (options, error) {
	opts := options{seed: rand.Uint64()}
	flags := flag.NewFlagSet("rtype", flag.ContinueOnError)
	flags.SetOutput(messages)
	flags.BoolVar(&opts.demo, "demo", false, "skip the menus, and let the autopilot play")
	flags.Func("seed", "take random numbers from seed `N` (default: a new one each time)", func(text string) error {
		signed, err := strconv.ParseInt(text, 10, 64)
		opts.seed = uint64(signed)
		if err != nil {
			opts.seed, err = strconv.ParseUint(text, 10, 64)
		}
		return err
	})
	flags.Uint64Var(&opts.ticks, "ticks", 0, "stop when the tick count reaches `N`; there are 60 in a second")
	flags.BoolVar(&opts.uncapped, "uncapped", false, "run as fast as possible, without sound")
	flags.StringVar(&opts.screenshot, "screenshot", "", "write the last tick's picture to `F.png`")
	flags.StringVar(&opts.gif, "gif", "", "write the last 20 seconds of play to the animation `F.gif`")
	flags.StringVar(&opts.benchmark, "benchmark", "", "draw every tick as fast as possible, and write each frame's time to `F.json`")
	flags.StringVar(&opts.record, "record", "", "on exit, write a replay to `F`")
	flags.StringVar(&opts.replay, "replay", "", "play the replay `F`, and stop at its end")
	flags.StringVar(&opts.save, "save", "", "on exit, save the game to `F`")
	flags.StringVar(&opts.load, "load", "", "go on from the saved game `F`")
	flags.BoolVar(&opts.report, "report", false, "on exit, print the result as one line of JSON")
	flags.BoolVar(&opts.diagnose, "diagnose", false, "print what the game runs on and how fast it draws there, and exit; F9 at the title shows the same")
	flags.BoolVar(&opts.version, "version", false, "print the version, and exit")
	flags.BoolVar(&opts.syncTest, "synctest", false, "run each tick twice, and stop with the system and field that first come out differently")
	flags.Func("stage", "skip the title, and start at stage `N`", func(text string) (err error) {
		opts.stage, err = strconv.Atoi(text)
		if err != nil || opts.stage < 1 {
			return errors.New("stages are numbered from 1")
		}
		return nil
	})
	flags.Func("assets", "lay the mod `DIR_OR_ZIP` over the built-in data, and reload what changes in it", func(path string) error {
		if opts.assets != "" {
			return errors.New("give one mod at a time")
		}
		opts.assets = path
		return nil
	})
	flags.StringVar(&opts.dumpAssets, "dump-assets", "", "write the built-in data into the folder `DIR`, and exit")
	flags.StringVar(&opts.host, "host", "", "play online: serve a room at `ADDR`, such as :7777, or make one on the server at a URL")
	flags.StringVar(&opts.join, "join", "", "play online: join the room of the invitation `URL`")
	flags.BoolVar(&opts.relay, "relay", false, "online, never connect directly to the other player")
	flags.Var(&opts.net, "net", "online, add this round trip, jitter and loss: `150ms,20ms,5%`")
	flags.StringVar(&opts.web, "web", "", "serve the web build in `DIR` with a room, so that the invitation opens in a browser")
	err := flags.Parse(args)
	switch {
	case err != nil:
		return opts, err
	case flags.NArg() > 0:
		err = fmt.Errorf("unexpected argument %q", flags.Arg(0))
	case opts.stage != 0 && opts.load != "":
		err = errors.New("give -stage or -load, not both: a saved game has its own stage")
	case opts.host != "" && opts.join != "":
		err = errors.New("give -host or -join, not both")
	case opts.replay != "" && opts.startsOnline():
		err = errors.New("give -replay without -host or -join: a replay plays on one machine")
	case opts.join != "" && (opts.load != "" || opts.stage != 0):
		err = errors.New("give -load or -stage to the host, not with -join: the host's game is the one that is played")
	default:
		return opts, nil
	}
	fmt.Fprintln(messages, err)
	flags.Usage()
	return opts, err
}
