package main

import (
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
)

const (
	maxPreviewPixels = 1 << 28
	// previewPatch is the side of the squares in which a picture is drawn, so that no texture limit applies.
	previewPatch = 1024
)

type previewOptions struct {
	output string
	level  string
	scale  float32
	at     time.Duration
}

// drawing is something to draw, and the area of the world that it covers.
type drawing struct {
	area geom.Rect
	draw func()
	// named are the files that it refers to but does not load, as a map's properties may.
	named []string
}

func newPreviewCommand() *cobra.Command {
	var options previewOptions
	cmd := &cobra.Command{
		Use:   "preview FILE -o OUT.png",
		Short: "Draw an image, sheet or map with the engine",
		Long: `Preview draws a file as a game would see it, on a transparent background, and
needs no display. A sheet shows its frames in a grid, upright and untrimmed.
A map shows all of itself, without parallax. An LDtk project shows its levels
side by side, or the one that --level names.`,
		Example: "  sortie preview data/level1.tmx -o level1.png",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return preview(args[0], options, cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVarP(&options.output, "output", "o", "", "the PNG file to write")
	cmd.Flags().Float32Var(&options.scale, "scale", 1, "how much to enlarge the picture")
	cmd.Flags().DurationVar(&options.at, "time", 0, "the moment at which to show animated tiles, such as 250ms")
	cmd.Flags().StringVar(&options.level, "level", "", "the level of an LDtk project to draw")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	return cmd
}

func preview(file string, options previewOptions, stdout io.Writer) error {
	if !(options.scale > 0) {
		return fmt.Errorf("--scale is %v, and must be above 0", options.scale)
	}
	if !strings.EqualFold(filepath.Ext(options.output), ".png") {
		return fmt.Errorf("%s: the name of the output must end in .png", options.output)
	}
	if _, err := os.Stat(file); err != nil {
		return err
	}
	var guard vfs.Guard
	guard.Reads("the file to draw", file)
	guard.Writes("the output", options.output)
	if err := guard.Check(); err != nil {
		return err
	}
	var picture *image.RGBA
	err := withTarget(file, func(files *vfs.Stack, name string) error {
		rt, _, err := headless.New(runtime.Config{Files: files, Width: 1, Height: 1})
		if err != nil {
			return err
		}
		defer rt.Close()
		s, err := loadDrawing(rt, name, options)
		if err != nil {
			return err
		}
		// The files that it refers to are known only now that it has loaded.
		guard.Reads("a file that "+file+" uses,", rt.Assets().DiskFiles()...)
		guard.Reads("a file that "+file+" names,", diskNames(files, s.named)...)
		if err := guard.Check(); err != nil {
			return err
		}
		picture, err = render(rt, s, options.scale)
		return err
	})
	if err != nil {
		return err
	}
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := vfs.WriteFile(options.output, func(w io.Writer) error { return encoder.Encode(w, picture) }); err != nil {
		return err
	}
	_, err = fmt.Fprintf(stdout, "%s: %dx%d\n", options.output, picture.Rect.Dx(), picture.Rect.Dy())
	return err
}

func loadDrawing(rt runtime.IRuntime, name string, options previewOptions) (drawing, error) {
	manager := rt.Assets()
	info, err := manager.Files().Locate(name)
	if err != nil {
		return drawing{}, err
	}
	k, err := kindOf(subject{manager: manager, file: info}, true)
	if err != nil {
		return drawing{}, err
	}
	if options.level != "" && !strings.EqualFold(filepath.Ext(name), ".ldtk") {
		return drawing{}, fmt.Errorf("%s: --level is for an LDtk project", name)
	}
	switch k.name {
	case "image", "sprite":
		id, err := rt.LoadSprite(name)
		if err != nil {
			return drawing{}, err
		}
		return gridDrawing(rt, []runtime.SpriteID{id}), nil
	case "sheet":
		id, err := assets.Load[assets.Sheet](manager, name)
		if err != nil {
			return drawing{}, err
		}
		sheet, _ := assets.Get(manager, id)
		return gridDrawing(rt, sheet.Sprites), nil
	case "map":
		if options.level != "" {
			name += "#" + options.level
		}
		id, err := assets.Load[assets.TileMap](manager, name)
		if err != nil {
			return drawing{}, err
		}
		return mapDrawing(rt, id, options.at), nil
	}
	return drawing{}, fmt.Errorf("%s: not an image, a sheet or a map, but of the kind %q", name, k.name)
}

// gridDrawing lays sprites out in rows, in cells of one size.
func gridDrawing(rt runtime.IRuntime, sprites []runtime.SpriteID) drawing {
	var cell geom.Vec
	for _, id := range sprites {
		size := rt.SpriteBounds(id).Size().Round()
		cell = geom.V(max(cell.X, size.X), max(cell.Y, size.Y))
	}
	columns := min(len(sprites), max(8, int(math.Sqrt(float64(len(sprites))))))
	rows := (len(sprites) + columns - 1) / columns
	return drawing{area: geom.Rect{Max: cell.Mul(geom.V(float32(columns), float32(rows)))}, draw: func() {
		for i, id := range sprites {
			corner := cell.Mul(geom.V(float32(i%columns), float32(i/columns)))
			rt.DrawSprite(id, corner.Sub(rt.SpriteBounds(id).Min))
		}
	}}
}

// mapDrawing covers the map's extent or, if it has none, its cells at the offset of each layer.
func mapDrawing(rt runtime.IRuntime, id assets.ID[assets.TileMap], at time.Duration) drawing {
	m, _ := assets.Get(rt.Assets(), id)
	grid := m.Area()
	if m.Bounds().Empty() {
		grid = m.Grid.Area(image.Rect(0, 0, max(m.Width, 1), max(m.Height, 1)))
	}
	area := grid
	for _, l := range m.Layers {
		if m.Extent.Empty() {
			area = area.Union(grid.Move(l.Offset.Round()))
		}
	}
	renderer := tilemap.NewRenderer(rt.Assets(), id)
	renderer.NoParallax = true
	return drawing{area: area, draw: func() { renderer.Draw(rt, at) }, named: propertyFiles(m.Map)}
}

func render(rt runtime.IRuntime, s drawing, scale float32) (*image.RGBA, error) {
	size := s.area.Size().Scale(scale).Round()
	size = geom.V(max(size.X, 1), max(size.Y, 1))
	if !(size.X*size.Y <= maxPreviewPixels) {
		return nil, fmt.Errorf("the picture would be %.0fx%.0f, over the limit of %d pixels: give a smaller --scale", size.X, size.Y, maxPreviewPixels)
	}
	picture := image.NewRGBA(image.Rect(0, 0, int(size.X), int(size.Y)))
	patch := image.Pt(min(picture.Rect.Dx(), previewPatch), min(picture.Rect.Dy(), previewPatch))
	target, err := rt.NewRenderTarget(patch.X, patch.Y)
	if err != nil {
		return nil, err
	}
	rt.SetTarget(target)
	for y := 0; y < picture.Rect.Dy(); y += patch.Y {
		for x := 0; x < picture.Rect.Dx(); x += patch.X {
			center := geom.V(float32(2*x+patch.X), float32(2*y+patch.Y)).Scale(0.5 / scale)
			rt.SetCamera(runtime.Camera{Center: s.area.Min.Add(center), Zoom: scale})
			rt.ClearWindow(runtime.Color{})
			s.draw()
			draw.Draw(picture, image.Rect(x, y, x+patch.X, y+patch.Y), rt.ReadPixels(target), image.Point{}, draw.Src)
		}
	}
	return picture, nil
}
