package main

import (
	"archive/zip"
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
	info, err := os.Stat(dir)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return fmt.Errorf("%s is not a folder", dir)
	}
	files, hidden, err := ship.GameFiles(vfs.New(vfs.Dir(dir)))
	if err != nil {
		return err
	}
	files = withoutEarlierPack(files, output)
	var guard vfs.Guard
	for _, f := range files {
		guard.Reads("the file to pack", f.DiskName())
	}
	guard.Writes("the output", output)
	if err := guard.Check(); err != nil {
		return err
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

// withoutEarlierPack takes output out of files if an earlier run made it from the same folder.
// Any other file at that path is the game's own, and stays for the guard to protect.
func withoutEarlierPack(files []vfs.Info, output string) []vfs.Info {
	previous, err := os.Stat(output)
	if err != nil || !isPackOf(output, files) {
		return files
	}
	return slices.DeleteFunc(files, func(f vfs.Info) bool {
		info, err := os.Stat(f.DiskName())
		return err == nil && os.SameFile(info, previous)
	})
}

// isPackOf reports whether pack wrote an archive, and it is empty or shares a name with files.
func isPackOf(archive string, files []vfs.Info) bool {
	z, err := zip.OpenReader(archive)
	if err != nil {
		return false
	}
	defer z.Close()
	packed := map[string]bool{}
	for _, entry := range z.File {
		packed[entry.Name] = true
	}
	sharesName := slices.ContainsFunc(files, func(f vfs.Info) bool { return packed[f.Path] })
	return strings.HasPrefix(z.Comment, "sortie pack ") && (sharesName || len(packed) == 0)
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
