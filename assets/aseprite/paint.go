package aseprite

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/sortie/sortie/internal/resize"
)

// node is a cel that shows, or a group that is flattened by itself.
type node struct {
	layer *Layer
	// cel is nil for a group.
	cel     *cel
	members []*node
	// area is the part of the canvas that it covers.
	area image.Rectangle
	// order and then zIndex sort the members of a group from the back to the front.
	order, zIndex int
}

// painter flattens one frame.
type painter struct {
	*File
	palette *palette
	// stored holds a cel's pixels or tiles, and row one row of them as RGBA.
	stored, row []byte
}

// Image returns a frame, on the whole canvas, as Aseprite shows it.
func (f *File) Image(frame int) (*image.NRGBA, error) { return f.paint(frame, f.canvas()) }

// Painted is [File.Image] for only the part of the canvas that the frame's
// visible cels cover, which is the Rect of the result. It may be empty.
func (f *File) Painted(frame int) (*image.NRGBA, error) { return f.paint(frame, image.Rectangle{}) }

// Work returns how many pixels are decompressed and drawn for a frame, and how many [File.Painted] returns.
// Linked cels and tiles let a small file ask for a great many, so check these before drawing every frame.
func (f *File) Work(frame int) (drawn, painted int64) {
	root, err := f.plan(frame)
	if err != nil {
		return 0, 0 // Drawing reports it.
	}
	return root.work(), pixelsIn(root.area)
}

// maxWork is the most pixels that are decompressed and drawn for one frame.
const maxWork = 1 << 31

func pixelsIn(area image.Rectangle) int64 { return int64(area.Dx()) * int64(area.Dy()) }

func (n *node) work() int64 {
	total := pixelsIn(n.area)
	if n.cel != nil {
		total = max(total, pixelsIn(image.Rectangle{Max: n.cel.content.size}))
	}
	for _, member := range n.members {
		total += member.work()
	}
	return total
}

func (f *File) canvas() image.Rectangle { return image.Rect(0, 0, f.Width, f.Height) }

// paint returns a picture of the frame that covers its cels and at least an area.
func (f *File) paint(frame int, atLeast image.Rectangle) (*image.NRGBA, error) {
	root, err := f.plan(frame)
	if err != nil {
		return nil, fmt.Errorf("frame %d: %w", frame, err)
	}
	if work := root.work(); work > maxWork {
		return nil, fmt.Errorf("frame %d: its layers have %d pixels, and the limit is %d", frame, work, int64(maxWork))
	}
	p := painter{File: f, palette: f.Frames[frame].palette, row: make([]byte, 4*root.area.Dx())}
	picture := image.NewNRGBA(root.area.Union(atLeast))
	if err := p.drawMembers(picture, root); err != nil {
		return nil, fmt.Errorf("frame %d: %w", frame, err)
	}
	return picture, nil
}

// plan returns a tree of what shows in a frame.
func (f *File) plan(frame int) (*node, error) {
	const top = -1
	groups := map[int]*node{top: {}}
	cels := f.Frames[frame].cels
	for i := range cels {
		c := &cels[i]
		if !f.shows(c.layer) {
			continue
		}
		layer := &f.Layers[c.layer]
		area, err := f.areaOf(c)
		if err != nil {
			return nil, fmt.Errorf("layer %q: %w", layer.Name, err)
		}
		if area.Empty() {
			continue
		}
		member := &node{layer: layer, cel: c, area: area, order: c.layer + c.zIndex, zIndex: c.zIndex}
		parent := top
		if f.groupsBlend {
			member.order = layer.rank + c.zIndex
			parent = layer.Parent
		}
		f.join(groups, parent, member)
	}
	return groups[top], nil
}

// join puts a cel in a group, and makes that group and those around it if they are not there yet.
func (f *File) join(groups map[int]*node, index int, member *node) {
	area := member.area
	for {
		group, known := groups[index]
		if !known {
			group = &node{layer: &f.Layers[index], order: f.Layers[index].rank}
			groups[index] = group
		}
		if member != nil {
			group.members = append(group.members, member)
		}
		group.area = group.area.Union(area)
		if group.layer == nil {
			return
		}
		member = nil
		if !known {
			member = group
		}
		index = group.layer.Parent
	}
}

func (f *File) shows(layer int) bool {
	for layer >= 0 && f.Layers[layer].Visible {
		layer = f.Layers[layer].Parent
	}
	return layer < 0
}

// areaOf returns the part of the canvas that a cel covers.
func (f *File) areaOf(c *cel) (image.Rectangle, error) {
	size := c.content.size
	if c.content.tiles != nil {
		set, err := f.tilesetOf(&f.Layers[c.layer])
		if err != nil {
			return image.Rectangle{}, err
		}
		size = image.Pt(size.X*set.tileSize.X, size.Y*set.tileSize.Y)
	}
	return image.Rectangle{Min: c.at, Max: c.at.Add(size)}.Intersect(f.canvas()), nil
}

func (p *painter) drawMembers(dst *image.NRGBA, group *node) error {
	slices.SortStableFunc(group.members, func(a, b *node) int { return cmp.Or(a.order-b.order, a.zIndex-b.zIndex) })
	for _, member := range group.members {
		if member.cel == nil {
			if err := p.drawGroup(dst, member); err != nil {
				return err
			}
		} else if err := p.drawCel(dst, member); err != nil {
			return fmt.Errorf("layer %q: %w", member.layer.Name, err)
		}
	}
	return nil
}

func (p *painter) drawGroup(dst *image.NRGBA, group *node) error {
	flat := image.NewNRGBA(group.area)
	if err := p.drawMembers(flat, group); err != nil {
		return err
	}
	for y := group.area.Min.Y; y < group.area.Max.Y; y++ {
		blendRow(rowOf(dst, group.area, y), rowOf(flat, group.area, y), group.layer.blend, group.layer.opacity)
	}
	return nil
}

func rowOf(picture *image.NRGBA, area image.Rectangle, y int) []byte {
	return picture.Pix[picture.PixOffset(area.Min.X, y):][:4*area.Dx()]
}

func (p *painter) drawCel(dst *image.NRGBA, n *node) error {
	content := n.cel.content
	stored, err := p.load(content)
	if err != nil {
		return err
	}
	opacity := byte(multiply(int(n.layer.opacity), int(n.cel.opacity)))
	row := p.row[:4*n.area.Dx()]
	for y := n.area.Min.Y; y < n.area.Max.Y; y++ {
		from := image.Pt(n.area.Min.X, y).Sub(n.cel.at)
		if content.tiles != nil {
			p.tileRow(row, content, stored, p.tilesets[n.layer.tileset], from, n.layer)
		} else {
			p.expand(row, stored[(from.Y*content.size.X+from.X)*p.pixelSize:], n.layer)
		}
		blendRow(rowOf(dst, n.area, y), row, n.layer.blend, opacity)
	}
	return nil
}

// load returns a cel's pixels or tiles, which are valid until the next call.
func (p *painter) load(content *celContent) ([]byte, error) {
	if !content.compressed {
		return content.data, nil
	}
	each := p.pixelSize
	if content.tiles != nil {
		each = content.tiles.size
	}
	size := content.size.X * content.size.Y * each
	p.stored = resize.Scratch(p.stored, size)
	return p.stored, decompress(p.stored, content.data)
}

// expand fills dst with the RGBA of the first pixels of src, which are of the file's own kind.
func (p *painter) expand(dst, src []byte, layer *Layer) {
	switch p.pixelSize {
	case 4:
		copy(dst, src)
	case 2:
		for i := range len(dst) / 4 {
			value, alpha := src[2*i], src[2*i+1]
			*(*[4]byte)(dst[4*i:]) = [4]byte{value, value, value, alpha}
		}
	default:
		for i, index := range src[:len(dst)/4] {
			c := p.palette[index]
			if index == p.transparentIndex && !layer.background {
				c.A = 0
			}
			*(*[4]byte)(dst[4*i:]) = [4]byte{c.R, c.G, c.B, c.A}
		}
	}
}
