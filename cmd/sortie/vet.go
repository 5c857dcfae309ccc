package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/cmd/sortie/internal/vet"
)

func newVetCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "vet [-fix] [-tags LIST] [PACKAGES]",
		Short: "Find code that would make a replay or an online game diverge",
		Long: `Vet reads Go packages, ./... unless others are named. In code that a Tick system or an
observer can reach, it reports a multiply-add that may fuse, functions of package math
that differ by processor, ranging over a map, the clock, global random numbers, and a
slice's capacity taken for a limit.
Anywhere, it reports a component pointer used after a change that may move it.

It prints file.go:line:col: message for each, and exits with status 1 if there is any.
The comment "//sortie:ignore REASON" excuses its line, or the line below it.

  -fix        round each product that may fuse, and report what is left
  -tags LIST  build tags, separated by commas`,
		Example: "  sortie vet\n  sortie vet -fix ./rules",
		// The flags are spelled as go vet's are, with one dash or two.
		DisableFlagParsing:    true,
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			options, fix, err := parseVetArguments(args)
			if errors.Is(err, flag.ErrHelp) {
				return cmd.Help()
			}
			if err != nil {
				return fmt.Errorf("%w; see sortie help vet", err)
			}
			return runVet(cmd.OutOrStdout(), cmd.ErrOrStderr(), options, fix)
		},
	}
}

func parseVetArguments(args []string) (options vet.Options, fix bool, err error) {
	flags := flag.NewFlagSet("vet", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&fix, "fix", false, "")
	flags.StringVar(&options.Tags, "tags", "", "")
	for {
		if err := flags.Parse(args); err != nil {
			return options, false, err
		}
		if flags.NArg() == 0 {
			break
		}
		options.Patterns = append(options.Patterns, flags.Arg(0))
		args = flags.Args()[1:]
	}
	if len(options.Patterns) == 0 {
		options.Patterns = []string{"./..."}
	}
	return options, fix, nil
}

func runVet(out, notes io.Writer, options vet.Options, fix bool) error {
	findings, err := vet.Check(options)
	if err != nil {
		return err
	}
	fixable := 0
	for _, finding := range findings {
		if finding.Fixable() {
			fixable++
		}
	}
	if fix && fixable > 0 {
		if err := vet.Fix(findings); err != nil {
			return err
		}
		fmt.Fprintln(notes, "rounded", plural(fixable, "product"))
		// What is left has moved in its files.
		return runVet(out, notes, options, false)
	}
	here, err := os.Getwd()
	if err != nil {
		return err
	}
	for _, finding := range findings {
		position := finding.Position
		if near, err := filepath.Rel(here, position.Filename); err == nil && filepath.IsLocal(near) {
			position.Filename = near
		}
		if _, err := fmt.Fprintf(out, "%v: %s\n", position, finding.Message); err != nil {
			return err
		}
	}
	if len(findings) > 0 {
		return fmt.Errorf("vet found %s", plural(len(findings), "problem"))
	}
	return nil
}
