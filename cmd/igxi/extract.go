package main

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/igxi"
)

type extractFlags struct {
	output, format string
	mip, layer     int
}

func extractCommand() *cobra.Command {
	var flags extractFlags
	cmd := &cobra.Command{
		Use:   "extract IN.igxi -o OUT.png",
		Short: "Save one picture of a texture as a PNG file",
		Long: `Save one level of one layer as a PNG file, with 16 bits a channel if the format
has more than 8. One channel comes out grey, and two as red and green.`,
		Example: `  igxi extract ship.igxi -o ship.png
  igxi extract sky.igxi -o top.png --format bc7 --mip 1 --layer 2`,
		Args: needInputs(cobra.ExactArgs(1)),
		RunE: flags.run,
	}
	set := cmd.Flags()
	set.StringVarP(&flags.output, "output", "o", "", "the PNG `file` to write")
	set.StringVar(&flags.format, "format", "", "the stored `format` to take (default: the most faithful)")
	set.IntVar(&flags.mip, "mip", 0, "the level `N`, from 0 for the largest")
	set.IntVar(&flags.layer, "layer", 0, "the layer, cube face or volume slice `N`, from 0")
	return cmd
}

func (f *extractFlags) run(cmd *cobra.Command, args []string) error {
	if f.output == "" {
		return errors.New("name the output with -o")
	}
	if !hasExtension(f.output, ".png") {
		return fmt.Errorf("%s: the name of the output must end in .png", f.output)
	}
	if err := checkOutput(f.output, args); err != nil {
		return err
	}
	picture, err := await(cmd.Context(), func() (image.Image, error) { return inspect(args[0], f.picture) })
	if err != nil {
		return err
	}
	encoder := png.Encoder{CompressionLevel: png.BestSpeed} // The default takes several times as long as all the rest.
	return vfs.WriteFile(f.output, func(w io.Writer) error { return encoder.Encode(w, picture) })
}

func (f *extractFlags) picture(file io.ReaderAt, info igxi.Info) (image.Image, error) {
	format := igxi.Finest(info.Formats)
	if f.format != "" {
		var err error
		if format, err = igxi.ParseFormat(f.format); err != nil {
			return nil, err
		}
	}
	if f.mip < 0 || f.mip >= info.Mips {
		return nil, fmt.Errorf("--mip %d: the levels are 0 to %d", f.mip, info.Mips-1)
	}
	_, _, length := info.MipSize(f.mip)
	if count := int64(info.Layers) * int64(length); f.layer < 0 || int64(f.layer) >= count {
		return nil, fmt.Errorf("--layer %d: the layers of this level are 0 to %d", f.layer, count-1)
	}
	img, err := igxi.Read(file, info.FileBytes(), igxi.Options{
		Formats: []igxi.Format{format}, StartMip: f.mip, MipCount: 1, StartLayer: f.layer / length, LayerCount: 1,
	})
	if err != nil {
		return nil, err
	}
	if info.HasData {
		size := int(format.SliceBytes(img.Width, img.Height))
		img.Length = 1
		img.Data[0][0] = img.Data[0][0][f.layer%length*size:][:size]
	}
	return img.Picture(format, 0, 0)
}
