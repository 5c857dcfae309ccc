// Sortie is the engine's project tool. Run "sortie help" for its commands.
package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"
)

func main() {
	if err := newRootCommand().Execute(); err != nil {
		fmt.Fprintln(os.Stderr, "sortie:", err)
		os.Exit(1)
	}
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "sortie",
		Short:         "Start a Sortie game, and work with its files",
		SilenceErrors: true,
		// Usage is shown for a wrong command line, and not for a failure after it.
		PersistentPreRun: func(cmd *cobra.Command, _ []string) { cmd.SilenceUsage = true },
	}
	root.AddCommand(
		newCheckCommand(),
		newDistCommand(),
		newNewCommand(),
		newPackCommand(),
		newPreviewCommand(),
		newServeCommand(),
		newShaderCommand(),
		newVetCommand(),
		newWebCommand(),
	)
	return root
}
