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
result. A browser has no disk: embed the game's files, or mount them with httpfs.`,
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
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s: a download of %.1f MB. %s\n", output, float64(size)/1e6, hint)
			return err
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "dist/web", "the folder to write to")
	cmd.Flags().StringVar(&title, "title", "", "the name to show while loading (default: the program's)")
	cmd.Flags().BoolVar(&zipped, "zip", false, "write one zip archive, as itch.io takes, in place of the folder")
	return cmd
}
