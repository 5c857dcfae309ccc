// Command igxi makes, inspects and unpacks IGXI texture files.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) (status int) {
	root := &cobra.Command{
		Use:   "igxi",
		Short: "Make, inspect and unpack IGXI textures",
		Long: `An IGXI file holds one texture in several formats, with its mips and layers.
Each machine reads only the format and size that it can use.`,
		Example: `  igxi convert ship.png -o ship.igxi --format bc7,astc4x4
  igxi info ship.igxi
  igxi extract ship.igxi -o small.png --mip 2`,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(convertCommand(), extractCommand(), infoCommand())
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	if err := root.ExecuteContext(ctx); err != nil {
		for line := range strings.Lines(strings.TrimSpace(err.Error())) {
			fmt.Fprintln(stderr, "igxi:", strings.TrimSuffix(line, "\n"))
		}
		return 1
	}
	return 0
}

var errInterrupted = errors.New("interrupted; nothing was written")

// await returns the result of work, or gives up on it when ctx ends.
func await[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var result, none T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, errInterrupted
	}
}

func hasExtension(path, extension string) bool {
	return strings.EqualFold(filepath.Ext(path), extension)
}

// needInputs accepts the arguments that check does, and otherwise shows the usage line.
func needInputs(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if err := check(cmd, args); err != nil {
			return fmt.Errorf("%w; usage: %s", err, cmd.UseLine())
		}
		return nil
	}
}
