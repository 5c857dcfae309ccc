package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/igxi"
)

type convertFlags struct {
	output, textureType, quality string
	formats                      []string
	mips                         int
	data                         bool
}

func convertCommand() *cobra.Command {
	var flags convertFlags
	cmd := &cobra.Command{
		Use:   "convert IN... -o OUT.igxi",
		Short: "Make a texture from images, or one from each image in a folder",
		Long: `Make a texture from DDS, ASTC or IGXI files, or any image that the engine loads.
Several inputs become the layers of an array, the faces of a cube (+x, -x, +y,
-y, +z, -z) or the slices of a volume. DDS and ASTC inputs keep their blocks.

If IN is a folder, OUT is one too, and each image under IN becomes a texture at
the same place under OUT. If anything fails, nothing is written.

Formats: rgba8, r8, rg8, rgba16, rgba16f, r32f and the like; bc1 to bc5, bc7;
astc4x4 to astc12x12. For sRGB: srgba8, or a suffix as in bc7-srgb.`,
		Example: `  igxi convert ship.png -o ship.igxi
  igxi convert ship.png -o ship.igxi --format bc7,astc4x4 --quality best
  igxi convert px.png nx.png py.png ny.png pz.png nz.png -o sky.igxi --type cube
  igxi convert normals.png -o normals.igxi --format bc5 --data
  igxi convert art -o data/textures --format bc7`,
		Args: needInputs(cobra.MinimumNArgs(1)),
		RunE: flags.run,
	}
	set := cmd.Flags()
	set.StringVarP(&flags.output, "output", "o", "", "the `file` to write, or the folder for a batch")
	set.StringSliceVar(&flags.formats, "format", nil, "the `formats` to store, with commas between (default: lossless)")
	set.IntVar(&flags.mips, "mips", 0, "store at most `N` levels; 1 is no mips (default: all but 1x1)")
	set.StringVar(&flags.textureType, "type", "", "the `type`: 2d, array, cube or 3d (default: that of one input, array for several)")
	set.StringVar(&flags.quality, "quality", "default", "the `effort` of compression: fast, default or best")
	set.BoolVar(&flags.data, "data", false, "the channels are not colour and coverage, as in a normal map")
	return cmd
}

func (f *convertFlags) run(cmd *cobra.Command, inputs []string) error {
	r, err := f.recipe(cmd.Flags().Changed("mips"))
	if err != nil {
		return err
	}
	bar := newProgress(cmd.ErrOrStderr())
	defer bar.clear()
	folder := slices.IndexFunc(inputs, func(path string) bool {
		stat, err := os.Stat(path)
		return err == nil && stat.IsDir()
	})
	switch {
	case f.output == "":
		return errors.New("name the output with -o")
	case folder >= 0 && (len(inputs) > 1 || hasExtension(f.output, ".igxi")):
		return fmt.Errorf("%s is a folder: give it alone, with a folder for -o, or list its files to join them in one texture", inputs[folder])
	case folder >= 0:
		return convertFolder(cmd.Context(), inputs[0], f.output, r, bar)
	case !hasExtension(f.output, ".igxi"):
		return fmt.Errorf("%s: the name of the output must end in .igxi", f.output)
	}
	if err := checkOutput(f.output, inputs); err != nil {
		return err
	}
	img, err := await(cmd.Context(), func() (*igxi.Image, error) { return r.make(inputs, bar.part(1)) })
	if err != nil {
		return err
	}
	return save(f.output, img)
}

// checkOutput makes sure that output can be written, and is none of the inputs.
func checkOutput(output string, inputs []string) error {
	var guard vfs.Guard
	guard.Reads("the input", inputs...)
	guard.Writes("the output", output)
	return guard.Check()
}

func save(path string, img *igxi.Image) error {
	return vfs.WriteFile(path, func(w io.Writer) error { return igxi.Encode(w, img) })
}

// A recipe is how to turn inputs into a texture.
type recipe struct {
	options     igxi.BuildOptions
	textureType *igxi.Type // nil to follow the inputs
}

var (
	qualities = map[string]igxi.Quality{"fast": igxi.Fast, "default": igxi.Default, "best": igxi.Best}
	types     = map[string]igxi.Type{"2d": igxi.Type2D, "array": igxi.Type2DArray, "cube": igxi.TypeCube, "3d": igxi.Type3D}
)

func (f *convertFlags) recipe(mipsGiven bool) (recipe, error) {
	r := recipe{options: igxi.BuildOptions{Mips: f.mips, Data: f.data}}
	if mipsGiven && f.mips < 1 {
		return r, fmt.Errorf("--mips %d: a texture has at least 1 level", f.mips)
	}
	quality, ok := qualities[strings.ToLower(f.quality)]
	if !ok {
		return r, fmt.Errorf("--quality %q: use fast, default or best", f.quality)
	}
	r.options.Quality = quality
	if t, ok := types[strings.ToLower(f.textureType)]; ok {
		r.textureType = &t
	} else if f.textureType != "" {
		return r, fmt.Errorf("--type %q: use 2d, array, cube or 3d", f.textureType)
	}
	for _, name := range f.formats {
		format, err := igxi.ParseFormat(strings.TrimSpace(name))
		if err != nil {
			return r, fmt.Errorf("--format: %w", err)
		}
		if !slices.Contains(r.options.Formats, format) {
			r.options.Formats = append(r.options.Formats, format)
		}
	}
	return r, nil
}

func (r recipe) make(inputs []string, progress func(done, total int64)) (*igxi.Image, error) {
	var sources []*igxi.Image
	for _, path := range inputs {
		src, err := readSource(path)
		if err != nil {
			return nil, err
		}
		sources = append(sources, src)
		if first := sources[0]; src.Width != first.Width || src.Height != first.Height {
			return nil, fmt.Errorf("%s is %dx%d and %s is %dx%d: the images of a texture must have one size",
				path, src.Width, src.Height, inputs[0], first.Width, first.Height)
		}
	}
	r.options.Progress = progress
	t, err := r.typeOf(sources)
	var img *igxi.Image
	if err == nil {
		img, err = igxi.Convert(t, sources, r.options)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", strings.Join(inputs, ", "), err)
	}
	return img, nil
}

func (r recipe) typeOf(sources []*igxi.Image) (igxi.Type, error) {
	layers := 0
	for _, src := range sources {
		layers += src.Layers
	}
	switch {
	case r.textureType == nil && len(sources) == 1:
		return sources[0].Type, nil
	case r.textureType == nil:
		return igxi.Type2DArray, nil
	case *r.textureType == igxi.Type2D && layers > 1:
		return 0, fmt.Errorf("--type 2d takes 1 image, not %d: use array, cube or 3d", layers)
	case *r.textureType == igxi.TypeCube && layers%6 != 0:
		return 0, fmt.Errorf("--type cube takes 6 faces (+x, -x, +y, -y, +z, -z), not %d", layers)
	case *r.textureType == igxi.TypeCube && layers > 6:
		return igxi.TypeCubeArray, nil
	}
	return *r.textureType, nil
}
