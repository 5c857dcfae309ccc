package ui

import (
	"fmt"
	"path"
	"strings"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/internal/spelling"
	"github.com/sortie/sortie/runtime"
)

// loadArt loads "sheet#slice", "sheet#frame" or an image. Of the last two, the middle third stretches.
func loadArt(ctx *assets.Context, name string) (runtime.NineSlice, error) {
	if mark := strings.LastIndexByte(name, '#'); mark >= 0 && path.Ext(name[:mark]) != "" {
		_, sheet, err := assets.Acquire[assets.Sheet](ctx, ctx.Relative(name[:mark]))
		if err != nil {
			return runtime.NineSlice{}, err
		}
		return artOfSheet(sheet, name[mark+1:])
	}
	id, sprite, err := assets.Acquire[assets.Sprite](ctx, ctx.Relative(name))
	if err != nil {
		return runtime.NineSlice{}, err
	}
	size := sprite.Region.Size()
	if texture, ok := assets.Get(ctx.Manager(), sprite.Texture); ok && sprite.Region.Empty() {
		size.X, size.Y = texture.Width, texture.Height
	}
	return inThirds(id, size.X, size.Y), nil
}

func artOfSheet(sheet *assets.Sheet, name string) (runtime.NineSlice, error) {
	if slice, ok := runtime.NineSliceOf(sheet, name); ok {
		return slice, nil
	}
	if index, ok := sheet.Frame(name); ok {
		size := sheet.Frames[index].Size
		return inThirds(sheet.Sprites[index], size.X, size.Y), nil
	}
	var names []string
	for _, slice := range sheet.Slices {
		names = append(names, slice.Name)
	}
	for _, frame := range sheet.Frames {
		names = append(names, frame.Name)
	}
	return runtime.NineSlice{}, fmt.Errorf("the sheet has no slice or frame %q%s", name, spelling.Hint(name, names))
}

func inThirds(sprite runtime.SpriteID, width, height int) runtime.NineSlice {
	across, down := uint16(width/3), uint16(height/3)
	return runtime.NineSlice{Sprite: sprite, Left: across, Top: down, Right: across, Bottom: down}
}
