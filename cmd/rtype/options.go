package main

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
)

type options struct {
	demo, uncapped, report     bool
	seed, ticks                uint64
	screenshot, gif            string
	record, replay, save, load string
}

// parseOptions reads the command line. It has told the user of any error that it returns.
func parseOptions(args []string, messages io.Writer) (options, error) {
	opts := options{seed: rand.Uint64()}
	flags := flag.NewFlagSet("rtype", flag.ContinueOnError)
	flags.SetOutput(messages)
	flags.BoolVar(&opts.demo, "demo", false, "skip the menus, and let the autopilot play")
	flags.Func("seed", "take random numbers from seed `N` (default: a new one each time)", func(text string) error {
		signed, err := strconv.ParseInt(text, 10, 64)
		if opts.seed = uint64(signed); err != nil {
			opts.seed, err = strconv.ParseUint(text, 10, 64)
		}
		return err
	})
	flags.Uint64Var(&opts.ticks, "ticks", 0, "stop when the tick count reaches `N`; there are 60 in a second")
	flags.BoolVar(&opts.uncapped, "uncapped", false, "run as fast as possible, without sound")
	flags.StringVar(&opts.screenshot, "screenshot", "", "write the last tick's picture to `F.png`")
	flags.StringVar(&opts.gif, "gif", "", "write the last 20 seconds of play to the animation `F.gif`")
	flags.StringVar(&opts.record, "record", "", "on exit, write a replay to `F`")
	flags.StringVar(&opts.replay, "replay", "", "play the replay `F`, and stop at its end")
	flags.StringVar(&opts.save, "save", "", "on exit, save the game to `F`")
	flags.StringVar(&opts.load, "load", "", "go on from the saved game `F`")
	flags.BoolVar(&opts.report, "report", false, "on exit, print the result as one line of JSON")
	err := flags.Parse(args)
	if err == nil && flags.NArg() > 0 {
		err = fmt.Errorf("unexpected argument %q", flags.Arg(0))
		fmt.Fprintln(messages, err)
		flags.Usage()
	}
	return opts, err
}
