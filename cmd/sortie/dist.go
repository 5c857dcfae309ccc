package main

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/cmd/sortie/internal/ship"
)

func newDistCommand() *cobra.Command {
	var output string
	var dist ship.Dist
	cmd := &cobra.Command{
		Use:   "dist [PACKAGE...]",
		Short: "Build archives of a game for Linux, Windows and macOS",
		Long: `Dist compiles main packages, by default the one in this folder, for each platform,
with no C compiler. Each archive holds the programs and the licences of what they
link. The same source and Go release give the same archives, byte for byte.

A game becomes a windowed program on Windows, an app on macOS, and gets a desktop
entry on Linux. Its icon is icon.png in its package's folder, its title that of
its runtime.Config, and its version the package's constant "version". A program
that links no window, or has the comment //sortie:console, is left a plain one.`,
		Example: "  sortie dist --include README.md --platform windows/amd64",
		RunE: func(cmd *cobra.Command, args []string) error {
			dist.Packages = args
			if len(args) == 0 {
				dist.Packages = []string{"."}
			}
			if dist.Name == "" {
				here, err := os.Getwd()
				if err != nil {
					return err
				}
				dist.Name = filepath.Base(here)
			}
			return dist.Write(cmd.Context(), output, cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "dist", "the folder to write to")
	cmd.Flags().StringVar(&dist.Name, "name", "", "the start of each archive's name (default: this folder's name)")
	cmd.Flags().StringVar(&dist.Title, "title", "", "the game's title (default: that of its runtime.Config)")
	cmd.Flags().StringVar(&dist.Version, "version", "", `the game's version, such as 1.2.0 (default: its constant "version")`)
	cmd.Flags().StringArrayVar(&dist.Include, "include", nil, "a file or folder to put beside the programs; may be repeated")
	cmd.Flags().StringSliceVar(&dist.Platforms, "platform", ship.Desktops(), "the platforms to build for")
	return cmd
}
