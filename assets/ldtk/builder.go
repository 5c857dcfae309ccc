package ldtk

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/geom"
)

// builder makes one map out of one level or of several.
type builder struct {
	*parser
	area       image.Rectangle
	background []tiled.Object
	stacks     []*stack // from the bottom up
	byName     map[string]*stack
}

// stack is the layers that one layer of LDtk becomes.
type stack struct {
	// look has what they have in common.
	look tiled.Layer
	// decorated means that it is an IntGrid with tiles. Those show in place of its values, and are not solid.
	decorated bool
	sheets    []*sheet
	bySlot    map[sheetKey]*sheet
	// bounds has the cells of all levels, by their grid.
	bounds map[alignment]image.Rectangle
}

// alignment is the size of a layer's cells, and the pixel at which one starts.
// Levels whose cells line up can share a layer.
type alignment struct {
	side  int
	phase image.Point
}

// sheet is one layer of a stack.
type sheet struct {
	sheetKey
	cells   []filledCell
	objects []tiled.Object
}

type sheetKey struct {
	slot int
	alignment
}

// A stack's slots, from the bottom up. After these, even ones hold cells of tiles and odd ones loose tiles.
const (
	entitySlot = -2
	valueSlot  = -1
	// lastSlot is loose, and takes all tiles that are piled higher.
	lastSlot = 31
)

func (s *sheet) holdsCells() bool { return s.slot == valueSlot || s.slot >= 0 && s.slot%2 == 0 }

type filledCell struct {
	x, y int32
	tile tiled.GID
}

var white = color.NRGBA{255, 255, 255, 255}

func newBuilder(p *parser) *builder { return &builder{parser: p, byName: map[string]*stack{}} }

func plainLayer(name string) tiled.Layer {
	return tiled.Layer{Name: name, Visible: true, Opacity: 1, Tint: white, Parallax: geom.V(1, 1), Blend: "normal"}
}

// stackFor returns the stack of a layer. The first level that has the layer decides its look.
func (b *builder) stackFor(raw *rawLayer, definition *rawLayerDefinition) *stack {
	if s := b.byName[raw.Identifier]; s != nil {
		return s
	}
	s := &stack{look: plainLayer(raw.Identifier), bySlot: map[sheetKey]*sheet{}, bounds: map[alignment]image.Rectangle{}}
	s.look.ID = int(raw.LayerDefUID)
	s.look.Class = raw.Type
	s.look.Grid = squareGrid(int(raw.GridSize))
	s.look.Parallax = geom.V(1-definition.ParallaxFactorX, 1-definition.ParallaxFactorY)
	s.look.Visible = raw.Visible == nil || *raw.Visible
	if raw.Opacity != nil {
		s.look.Opacity = geom.Clamp(*raw.Opacity, 0, 1)
	}
	b.byName[raw.Identifier] = s
	b.stacks = append(b.stacks, s)
	return s
}

func squareGrid(side int) tiled.Grid { return tiled.Grid{Width: side, Height: side} }

// sheet returns the layer for a slot, which it adds if it is new.
func (s *stack) sheet(slot int, a alignment) *sheet {
	key := sheetKey{slot, a}
	if s.bySlot[key] == nil {
		s.bySlot[key] = &sheet{sheetKey: key}
		s.sheets = append(s.sheets, s.bySlot[key])
	}
	return s.bySlot[key]
}

func (b *builder) finish(background string) (*tiled.Map, error) {
	const defaultSide = 16
	m := &tiled.Map{Extent: geom.FromRectangle(b.area), ParallaxOrigin: geom.FromRectangle(b.area).Center(), Grid: squareGrid(defaultSide)}
	if len(b.stacks) > 0 {
		// The map's own grid is that of its lowest IntGrid, which is most often the walls.
		firstIntGrid := slices.IndexFunc(b.stacks, func(s *stack) bool { return strings.EqualFold(s.look.Class, intGridType) })
		m.Grid = b.stacks[max(firstIntGrid, 0)].look.Grid
	}
	m.TileWidth, m.TileHeight = m.Grid.Width, m.Grid.Height
	m.Width, m.Height = m.Bounds().Dx(), m.Bounds().Dy()
	var err error
	m.Background, err = parseColor(background)
	if err != nil {
		return nil, fmt.Errorf("its background: %w", err)
	}
	if len(b.background) > 0 {
		l := plainLayer("background picture")
		l.Kind = tiled.ObjectLayer
		l.Grid = m.Grid
		l.Objects = b.background
		m.Add(&l)
	}
	for _, s := range b.stacks {
		if err := b.addStack(m, s); err != nil {
			return nil, fmt.Errorf("layer %q: %w", s.look.Name, err)
		}
	}
	return m, nil
}

// addStack adds a stack to a map: as one layer if it can, or else as a group.
func (b *builder) addStack(m *tiled.Map, s *stack) error {
	slices.SortStableFunc(s.sheets, func(x, y *sheet) int { return cmp.Compare(x.slot, y.slot) })
	var group *tiled.Layer
	if len(s.sheets) > 1 || s.decorated {
		group = new(s.look)
		group.Kind = tiled.GroupLayer
		m.Add(group)
	}
	values := map[alignment]*tiled.Layer{}
	for _, sheet := range s.sheets {
		l := new(s.look)
		if group != nil {
			l.Group = group
			l.Name = sheet.name()
		}
		switch {
		case s.decorated && sheet.slot == valueSlot:
			l.Visible = false
			values[sheet.alignment] = l
		case s.decorated:
			l.Decorates = values[sheet.alignment]
			l.Properties = tiled.Properties{"solid": {Type: "bool", Text: "false"}}
		}
		if err := b.fill(l, sheet, s.bounds[sheet.alignment]); err != nil {
			return err
		}
		m.Add(l)
	}
	return nil
}

func (s *sheet) name() string {
	switch {
	case s.slot == valueSlot:
		return "values"
	case s.holdsCells():
		return fmt.Sprint("tiles ", s.slot/2+1)
	}
	return fmt.Sprint("loose ", s.slot/2+1)
}

func (b *builder) fill(l *tiled.Layer, s *sheet, bounds image.Rectangle) error {
	if !s.holdsCells() {
		l.Kind = tiled.ObjectLayer
		l.Objects = s.objects
		return nil
	}
	// The index of the chunks takes memory too, however far apart the levels are.
	b.cells += 2 * int64(bounds.Dx()/tiled.ChunkSize+2) * int64(bounds.Dy()/tiled.ChunkSize+2)
	if b.cells > tiled.MaxCells {
		return fmt.Errorf("at %dx%d cells, it takes the project past the limit of %d in all layers", bounds.Dx(), bounds.Dy(), tiled.MaxCells)
	}
	l.Grid = squareGrid(s.side)
	l.Offset = geom.FromPoint(s.phase)
	l.Allocate(bounds)
	for _, cell := range s.cells {
		l.Fill(int(cell.x), int(cell.y), cell.tile)
	}
	return nil
}
