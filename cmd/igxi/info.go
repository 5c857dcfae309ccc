package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/igxi"
)

// A report is the output of `igxi info --json`.
type report struct {
	Width   int      `json:"width"`
	Height  int      `json:"height"`
	Length  int      `json:"length"`
	Layers  int      `json:"layers"`
	Mips    int      `json:"mips"`
	Type    string   `json:"type"`
	Formats []string `json:"formats"`
	Usage   []string `json:"usage"`
	HasData bool     `json:"hasData"`
	// FileSize and Sizes, by format, are in bytes. Without data, Sizes is what the target needs.
	FileSize int64            `json:"fileSize"`
	Sizes    map[string]int64 `json:"sizes"`
	Levels   []levelReport    `json:"levels"`
}

type levelReport struct {
	Width  int              `json:"width"`
	Height int              `json:"height"`
	Length int              `json:"length"`
	Sizes  map[string]int64 `json:"sizes"`
}

// usageNames are in the order of the bits.
var usageNames = [...]string{"shared", "prefer", "gpu-write", "cpu-write", "no-cpu-memory", "cpu-read"}

func infoCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "info [--json] IN.igxi",
		Short: "Show the shape, formats and sizes of a texture",
		Example: `  igxi info ship.igxi
  igxi info --json ship.igxi | jq .formats`,
		Args: needInputs(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			r, err := inspect(args[0], func(_ io.ReaderAt, info igxi.Info) (report, error) { return newReport(info), nil })
			if err != nil {
				return err
			}
			if !asJSON {
				return r.print(cmd.OutOrStdout())
			}
			encoder := json.NewEncoder(cmd.OutOrStdout())
			encoder.SetIndent("", "  ")
			return encoder.Encode(r)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

// inspect calls use with an open IGXI file, and adds its name to any error.
func inspect[T any](path string, use func(io.ReaderAt, igxi.Info) (T, error)) (result T, err error) {
	file, err := os.Open(path)
	if err != nil {
		return result, err
	}
	defer file.Close()
	stat, err := file.Stat()
	if err != nil {
		return result, err
	}
	info, err := igxi.Stat(file, stat.Size())
	if err == nil {
		result, err = use(file, info)
	}
	if err != nil {
		return result, fmt.Errorf("%s: %w", path, err)
	}
	return result, nil
}

func newReport(info igxi.Info) report {
	sizes := func(h igxi.Header) map[string]int64 {
		byFormat := map[string]int64{}
		for _, f := range info.Formats {
			byFormat[f.String()] = h.FormatBytes(f)
		}
		return byFormat
	}
	r := report{
		Width: info.Width, Height: info.Height, Length: info.Length, Layers: info.Layers, Mips: info.Mips,
		Type: info.Type.String(), Usage: []string{}, HasData: info.HasData, FileSize: info.FileBytes(), Sizes: sizes(info.Header),
	}
	for _, f := range info.Formats {
		r.Formats = append(r.Formats, f.String())
	}
	for bit, name := range usageNames {
		if info.Usage>>bit&1 != 0 {
			r.Usage = append(r.Usage, name)
		}
	}
	for mip := range info.Mips {
		level := igxi.Header{Layers: info.Layers, Mips: 1}
		level.Width, level.Height, level.Length = info.MipSize(mip)
		r.Levels = append(r.Levels, levelReport{level.Width, level.Height, level.Length, sizes(level)})
	}
	return r
}

func (r report) print(out io.Writer) error {
	fmt.Fprintf(out, "type     %s\nwidth    %d\nheight   %d\nlength   %d\nlayers   %d\nmips     %d\nformats  %s\n",
		r.Type, r.Width, r.Height, r.Length, r.Layers, r.Mips, strings.Join(r.Formats, ", "))
	if len(r.Usage) > 0 {
		fmt.Fprintf(out, "usage    %s\n", strings.Join(r.Usage, ", "))
	}
	if !r.HasData {
		fmt.Fprintln(out, "data     none: the file describes a render target")
	}
	fmt.Fprintf(out, "file     %d bytes\n\n", r.FileSize)

	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(table, "mip\tsize\t%s bytes\t\n", strings.Join(r.Formats, " bytes\t"))
	row := func(mip, size string, sizes map[string]int64) {
		fmt.Fprintf(table, "%s\t%s\t", mip, size)
		for _, f := range r.Formats {
			fmt.Fprintf(table, "%d\t", sizes[f])
		}
		fmt.Fprintln(table)
	}
	for mip, level := range r.Levels {
		size := fmt.Sprintf("%dx%d", level.Width, level.Height)
		if r.Length > 1 {
			size += fmt.Sprintf("x%d", level.Length)
		}
		row(fmt.Sprint(mip), size, level.Sizes)
	}
	row("all", "", r.Sizes)
	return table.Flush()
}
