package aseprite

import (
	"errors"
	"fmt"
	"image"
	"slices"
)

// The flags of a layer.
const (
	layerVisible    = 1
	layerBackground = 8
	layerReference  = 64
)

// The types of layer.
const (
	imageLayer = iota
	groupLayer
	tilemapLayer
)

// The types of cel.
const (
	rawCel = iota
	linkedCel
	compressedCel
	tilemapCel
)

func (p *parser) readLayer(r *reader) error {
	flags := r.uint16()
	kind := r.uint16()
	depth := r.uint16()
	r.skip(4)
	layer := Layer{
		Parent:     -1,
		Group:      kind == groupLayer,
		Visible:    flags&(layerVisible|layerReference) == layerVisible,
		background: flags&layerBackground != 0,
	}
	layer.blend = blendMode(r.uint16())
	layer.opacity = r.uint8()
	r.skip(3)
	layer.Name = r.string()
	if kind == tilemapLayer {
		layer.tileset = r.uint32()
	}
	if !p.layerOpacity && !layer.Group {
		layer.opacity = 255
	}
	switch {
	case len(p.Layers) == maxLayers:
		return fmt.Errorf("there are over %d layers", maxLayers)
	case kind > tilemapLayer:
		return fmt.Errorf("%q is of type %d, which is unknown", layer.Name, kind)
	case layer.blend >= blendModes:
		return fmt.Errorf("%q has blend mode %d, which is unknown", layer.Name, layer.blend)
	case depth > len(p.groups):
		return fmt.Errorf("%q is inside a layer that is not a group", layer.Name)
	case depth > maxDepth:
		return fmt.Errorf("%q is in over %d groups", layer.Name, maxDepth)
	}
	p.groups = p.groups[:depth]
	if depth > 0 {
		layer.Parent = p.groups[depth-1]
	}
	if layer.Group {
		p.groups = append(p.groups, len(p.Layers))
	}
	layer.rank = p.members[layer.Parent]
	p.members[layer.Parent]++
	p.Layers = append(p.Layers, layer)
	return nil
}

func (p *parser) readCel(r *reader) error {
	c := cel{layer: r.uint16()}
	c.at = image.Pt(r.int16(), r.int16())
	c.opacity = r.uint8()
	kind := r.uint16()
	c.zIndex = r.int16()
	r.skip(5)
	if c.layer >= len(p.Layers) || p.Layers[c.layer].Group {
		return fmt.Errorf("there is no layer %d to hold it", c.layer)
	}
	var err error
	if kind == linkedCel {
		c.content, err = p.linkedContent(c.layer, r.uint16())
	} else {
		c.content, err = p.readContent(kind, r)
	}
	if err != nil {
		return fmt.Errorf("layer %q: %w", p.Layers[c.layer].Name, err)
	}
	if kind != linkedCel {
		p.texts = []*string{&c.content.text}
	}
	p.frame().cels = append(p.frame().cels, c)
	return nil
}

func (p *parser) linkedContent(layer, frame int) (*celContent, error) {
	if frame >= len(p.Frames)-1 {
		return nil, fmt.Errorf("it is linked to frame %d, which is not an earlier one", frame)
	}
	cels := p.Frames[frame].cels
	i, found := slices.BinarySearchFunc(cels, layer, func(c cel, layer int) int { return c.layer - layer })
	if !found {
		return nil, fmt.Errorf("it is linked to frame %d, which has no cel", frame)
	}
	return cels[i].content, nil
}

func (p *parser) readContent(kind int, r *reader) (*celContent, error) {
	content := &celContent{size: image.Pt(r.uint16(), r.uint16()), compressed: kind != rawCel}
	count := int64(content.size.X) * int64(content.size.Y)
	switch kind {
	case rawCel:
		content.data = r.take(count * int64(p.pixelSize))
		return content, nil
	case compressedCel:
		content.data = r.data
		return content, checkClaim(count, p.pixelSize, content.data)
	case tilemapCel:
		content.tiles = readTileFormat(r)
		content.data = r.data
		if content.tiles == nil {
			return nil, errors.New("its tiles are not of 8, 16 or 32 bits")
		}
		return content, checkClaim(count, content.tiles.size, content.data)
	}
	return nil, fmt.Errorf("it is of type %d, which is unknown", kind)
}
