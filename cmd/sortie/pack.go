package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/cmd/sortie/internal/ship"
)

func newPackCommand() *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:   "pack DIR -o OUT.zip",
		Short: "Pack a folder into a zip archive to mount",
		Long: `Pack writes the files under DIR to a zip archive. The same names and contents
give the same archive, byte for byte. IGXI files are stored uncompressed, so
that a game reads only the parts that it needs. Hidden files are left out.`,
		Example: "  sortie pack data -o data.zip",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			return pack(ctx, args[0], output, cmd.OutOrStdout(), cmd.ErrOrStderr())
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "the archive to write")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	return cmd
}

func pack(ctx context.Context, dir, output string, stdout, stderr io.Writer) error {
	if info, err := os.Stat(dir); err != nil {
		return err
	} else if !info.IsDir() {
		return fmt.Errorf("%s is not a folder", dir)
	}
	files, hidden, err := ship.GameFiles(vfs.New(vfs.Dir(dir)))
	if err != nil {
		return err
	}
	if previous, err := os.Stat(output); err == nil {
		files = slices.DeleteFunc(files, func(f vfs.Info) bool {
			info, err := os.Stat(f.DiskName())
			return err == nil && os.SameFile(info, previous)
		})
	}
	var size int64
	for _, f := range files {
		size += f.Size()
	}
	bar := newProgressBar(stderr, size)
	err = vfs.WriteFile(output, func(w io.Writer) error { return vfs.Pack(w, files, interruptible{ctx, bar}) })
	_ = bar.Exit() // The outcome matters more than a fault in drawing the bar.
	if err != nil {
		return err
	}
	if len(hidden) > 0 {
		fmt.Fprintf(stderr, "left out as hidden: %s\n", strings.Join(hidden, ", "))
	}
	_, err = fmt.Fprintf(stdout, "%s: %s, %d bytes before packing\n", output, plural(len(files), "file"), size)
	return err
}

// newProgressBar returns a bar that is drawn only on a terminal.
func newProgressBar(w io.Writer, bytes int64) *progressbar.ProgressBar {
	f, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(f.Fd())) {
		w = io.Discard
	}
	return progressbar.NewOptions64(max(bytes, 1),
		progressbar.OptionSetWriter(w),
		progressbar.OptionSetDescription("packing"),
		progressbar.OptionShowBytes(true),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionOnCompletion(func() { fmt.Fprintln(w) }))
}

// interruptible advances a bar, and fails once its context is done.
type interruptible struct {
	ctx context.Context
	bar *progressbar.ProgressBar
}

func (i interruptible) Write(p []byte) (int, error) {
	_ = i.bar.Add(len(p)) // It fails only if a file has grown since it was listed.
	return len(p), context.Cause(i.ctx)
}
