package main

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/engine/scene"
)

func newCheckCommand() *cobra.Command {
	out := &checkOutput{told: map[string]bool{}}
	var root string
	cmd := &cobra.Command{
		Use:   "check [--json] PATH...",
		Short: "Load files as a game would, and report those that fail",
		Long: `Check loads files, folders and zip archives with the engine's own loaders,
prints a line for each file, and exits with status 1 if any fails.

A folder or archive is checked as a game would mount it: its files cannot refer
to anything outside it. Files in it that no loader reads have the kind "other".

A mistake that a game would survive, such as a misspelt field, is a warning.
So is a component that is not the engine's, unless --components names it.`,
		Example: "  sortie check data\n  sortie check --json data.zip\n  sortie check --root data data/prefabs/ship.prefab.json",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			out.w = cmd.OutOrStdout()
			for _, path := range paths {
				checkPath(path, root, out.print)
			}
			return out.finish()
		},
	}
	cmd.Flags().BoolVar(&out.asJSON, "json", false, "print one JSON object a line")
	cmd.Flags().BoolVar(&out.strict, "strict", false, "exit with status 1 for a warning too")
	cmd.Flags().StringSliceVar(&out.ownComponents, "components", nil, "the `names` that the game registers itself, which get no warning")
	cmd.Flags().StringVar(&root, "root", "", "the folder that the game mounts, when checking only some of its files")
	return cmd
}

// report is the outcome for one file.
type report struct {
	Name  string `json:"name"`
	Kind  string `json:"kind"`
	Error string `json:"error,omitempty"`
	facts
}

// facts are what was found in a file. Those that do not apply are left out.
type facts struct {
	Width    int      `json:"width,omitempty"`
	Height   int      `json:"height,omitempty"`
	Rate     int      `json:"rate,omitempty"`
	Channels int      `json:"channels,omitempty"`
	Frames   *int64   `json:"frames,omitempty"`
	Peak     *float32 `json:"peak,omitempty"`
	Warnings []string `json:"warnings,omitempty"`

	unknown map[string]*scene.UnknownComponentError // the warnings that are of that type, by message
}

func (f facts) String() string {
	var text string
	switch {
	case f.Peak != nil:
		text = fmt.Sprintf(", %d Hz, %s, %.2f s, peak %.2f", f.Rate, plural(f.Channels, "channel"), float64(*f.Frames)/float64(f.Rate), *f.Peak)
	case f.Frames != nil:
		text = ", " + plural(int(*f.Frames), "frame")
	case f.Width > 0:
		text = fmt.Sprintf(", %dx%d", f.Width, f.Height)
	}
	for _, warning := range f.Warnings {
		text += "\n      warning: " + warning
	}
	return text
}

// warn adds a warning, unless the file has it already.
func (f *facts) warn(message string) {
	if !slices.Contains(f.Warnings, message) {
		f.Warnings = append(f.Warnings, message)
	}
}

// checkOutput prints reports, and decides the exit status.
type checkOutput struct {
	w              io.Writer
	asJSON, strict bool
	ownComponents  []string

	told                  map[string]bool // the components that have been warned of
	files, failed, warned int
	err                   error
}

// leavesOut reports whether a warning of an unknown component need not be shown. One that looks
// like no misspelling is probably the game's own, and people are told of it only once.
func (o *checkOutput) leavesOut(unknown *scene.UnknownComponentError) bool {
	if slices.ContainsFunc(o.ownComponents, func(own string) bool { return strings.EqualFold(own, unknown.Name) }) {
		return true
	}
	if o.asJSON || unknown.Nearest != "" {
		return false
	}
	told := o.told[unknown.Name]
	o.told[unknown.Name] = true
	return told
}

func (o *checkOutput) print(r report) {
	r.Warnings = slices.DeleteFunc(r.Warnings, func(warning string) bool {
		return r.unknown[warning] != nil && o.leavesOut(r.unknown[warning])
	})
	o.files++
	o.warned += len(r.Warnings)
	if r.Error != "" {
		o.failed++
	}
	switch {
	case o.err != nil:
	case o.asJSON:
		encoder := json.NewEncoder(o.w)
		encoder.SetEscapeHTML(false)
		o.err = encoder.Encode(r)
	default:
		_, o.err = fmt.Fprintln(o.w, r.line())
	}
}

func (r report) line() string {
	line := fmt.Sprintf("ok    %s: %s%v", r.Name, r.Kind, r.facts)
	if r.Error != "" {
		// An error begins with the file's name in its mount, which is the end of its path.
		line = "FAIL  " + r.Name + ": " + r.Error
		if own, rest, _ := strings.Cut(r.Error, ":"); own == r.Name || strings.HasSuffix(r.Name, "/"+own) {
			line = "FAIL  " + r.Name + ":" + rest
		}
	} else if r.Kind == kindOther {
		line = "skip  " + r.Name
	}
	// A name from an archive must not reach the terminal as a command.
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, line)
}

func (o *checkOutput) finish() error {
	if o.err == nil && len(o.told) > 0 {
		names := strings.Join(slices.Sorted(maps.Keys(o.told)), ",")
		_, o.err = fmt.Fprintf(o.w, "If the game registers those components itself, add: --components %q\n", names)
	}
	switch {
	case o.err != nil:
		return o.err
	case o.failed > 0:
		return fmt.Errorf("%d of %s failed", o.failed, plural(o.files, "file"))
	case o.strict && o.warned > 0:
		return fmt.Errorf("%s, and --strict allows none", plural(o.warned, "warning"))
	}
	return nil
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
