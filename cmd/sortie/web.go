package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/cmd/sortie/internal/ship"
)

func newWebCommand() *cobra.Command {
	var output, title string
	var zipped bool
	cmd := &cobra.Command{
		Use:   "web [PACKAGE]",
		Short: "Build a web page that plays a game",
		Long: `Web compiles a main package, by default the one in this folder, to WebAssembly,
and writes a page with a loading bar that runs it. Any static host can serve the
result, and a player can install it and play offline. Its icon is the icon.png
beside the package. A browser has no disk: embed the game's files, or mount them
with httpfs. The files that download.Later names are fetched after the game starts.`,
		Example: `  sortie web --title "My Game"`,
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			write := ship.Web
			hint := fmt.Sprintf("To try it: sortie serve --listen 127.0.0.1:8080 --web %q", output)
			if zipped {
				write = ship.WebZip
				hint = "Upload it to itch.io as an HTML game."
				if !strings.EqualFold(filepath.Ext(output), ".zip") {
					output = filepath.Clean(output) + ".zip"
				}
			}
			size, err := write(cmd.Context(), append(args, ".")[0], title, output)
			if err != nil {
				return err
			}
			download := fmt.Sprintf("%.1f MB", float64(size.First)/1e6)
			if size.Later > 0 {
				download += fmt.Sprintf(", and %.1f MB more once the game has started", float64(size.Later)/1e6)
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s: a download of %s. %s\n", output, download, hint)
			return err
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "dist/web", "the folder to write to")
	cmd.Flags().StringVar(&title, "title", "", "the name to show while loading (default: the Title of the game's runtime.Config)")
	cmd.Flags().BoolVar(&zipped, "zip", false, "write one zip archive, as itch.io takes, in place of the folder")
	return cmd
}
