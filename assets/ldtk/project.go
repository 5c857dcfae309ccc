package ldtk

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/sortie/sortie/assets/internal/reference"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/textfile"
)

const (
	// maxCoordinate bounds every position and size, in pixels, so that floats hold their sums exactly.
	maxCoordinate = 1 << 22
	maxLevels     = 1 << 14
)

// Project is an LDtk project. All its maps share one list of tilesets, and so one numbering of tiles.
type Project struct {
	// World holds levels side by side, as the editor's world view shows them: those
	// of the first world that are on the same floor as its first level.
	World *tiled.Map
	// Levels are all the levels. Where there are several worlds, a name is "World/Level".
	Levels []*tiled.Map
	// Warnings name what will not be drawn as the editor shows it.
	Warnings []error
}

// parser reads one project.
type parser struct {
	file     string
	files    tiled.Files
	levels   []*level
	byIID    map[string]*level
	entities map[string]int // the ID of each, by its iid
	layers   map[int32]*rawLayerDefinition
	tiles    tileNumbers
	cells    int64 // used of tiled.MaxCells
	warnings []error
}

// level is a level with its place in the project.
type level struct {
	*rawLevel
	name  string
	file  string // that holds it
	world int
	area  image.Rectangle // in its world
}

// Parse reads a project, and its levels if they are in files of their own. Name is
// its path in a tree of files, against which the files that it refers to are found.
func Parse(name string, data []byte, files tiled.Files) (*Project, error) {
	var raw rawProject
	if err := decode(name, data, &raw); err != nil {
		return nil, err
	}
	p := &parser{file: name, files: files, byIID: map[string]*level{}, entities: map[string]int{}, layers: map[int32]*rawLayerDefinition{}}
	project, err := p.convert(&raw)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return project, nil
}

func decode[T any](name string, data []byte, raw *T) error {
	text, err := textfile.Decode(name, data)
	if err != nil {
		return err
	}
	return textfile.JSON(name, text, raw)
}

func (p *parser) convert(raw *rawProject) (*Project, error) {
	switch {
	case raw.Defs == nil || raw.JSONVersion == "":
		return nil, errors.New("not an LDtk project: it needs defs and a jsonVersion")
	case strings.HasPrefix(raw.JSONVersion, "0."):
		return nil, fmt.Errorf("it was saved by LDtk %s: save it again with 1.0 or later", raw.JSONVersion)
	}
	for i := range raw.Defs.Layers {
		p.layers[raw.Defs.Layers[i].UID] = &raw.Defs.Layers[i]
	}
	if err := p.openLevels(raw); err != nil {
		return nil, err
	}
	if err := p.numberTiles(raw.Defs.Layers, raw.Defs.Tilesets); err != nil {
		return nil, err
	}
	project := &Project{}
	for _, l := range p.levels {
		m, err := p.levelMap(l)
		if err != nil {
			return nil, l.wrap(p.file, err)
		}
		project.Levels = append(project.Levels, m)
	}
	world, err := p.worldMap(raw.BgColor)
	if err != nil {
		return nil, err
	}
	project.World = world
	project.Warnings = p.warnings
	tilesets, err := p.tiles.finish()
	for _, m := range append([]*tiled.Map{world}, project.Levels...) {
		m.Tilesets = tilesets
	}
	return project, err
}

// wrap says which level an error is of, and in which file if that is not the project's.
func (l *level) wrap(project string, err error) error {
	if l.file != project {
		return fmt.Errorf("level %q in %s: %w", l.name, l.file, err)
	}
	return fmt.Errorf("level %q: %w", l.name, err)
}

// openLevels reads and places every level, and numbers the entities.
func (p *parser) openLevels(raw *rawProject) error {
	worlds := raw.Worlds
	if len(worlds) == 0 {
		worlds = []rawWorld{raw.rawWorld}
	}
	names := map[string]bool{}
	for i, world := range worlds {
		var next image.Point // in a linear layout
		for k := range world.Levels {
			l := &level{rawLevel: &world.Levels[k], name: world.Levels[k].Identifier, file: p.file, world: i}
			if len(worlds) > 1 {
				l.name = world.Identifier + "/" + l.name
			}
			switch {
			case l.Identifier == "" || names[l.name]:
				return fmt.Errorf("level %d needs an identifier of its own, not %q", k+1, l.name)
			case len(p.levels) == maxLevels:
				return fmt.Errorf("it has more than %d levels", maxLevels)
			}
			names[l.name] = true
			if err := p.openLevel(l, world.WorldLayout, &next); err != nil {
				return l.wrap(p.file, err)
			}
		}
	}
	return nil
}

func (p *parser) openLevel(l *level, layout string, next *image.Point) error {
	if l.ExternalRelPath != "" && l.LayerInstances == nil {
		file := reference.Resolve(p.file, l.ExternalRelPath)
		data, err := p.files.ReadFile(file)
		if err != nil {
			return err
		}
		l.rawLevel = &rawLevel{}
		if err := decode(file, data, l.rawLevel); err != nil {
			return err
		}
		l.file = file
	}
	at, size := rawPoint{l.WorldX, l.WorldY}.point(), rawPoint{l.PxWid, l.PxHei}.point()
	switch strings.ToLower(layout) {
	case "linearhorizontal":
		at = *next
		next.X += size.X
	case "linearvertical":
		at = *next
		next.Y += size.Y
	}
	if min(size.X, size.Y) < 1 || !inRange(at, size) {
		return fmt.Errorf("it is %dx%d pixels at %v, but needs a size, and no number beyond %d", size.X, size.Y, at, maxCoordinate)
	}
	if l.BgRelPath != "" && l.BgMode == "Repeat" {
		p.warnings = append(p.warnings, l.wrap(p.file, errors.New("its background picture is drawn once, and not repeated")))
	}
	l.area = image.Rectangle{Min: at, Max: at.Add(size)}
	p.levels = append(p.levels, l)
	p.byIID[l.IID] = l
	for _, layer := range l.LayerInstances {
		for _, entity := range layer.EntityInstances {
			p.entities[entity.IID] = cmp.Or(p.entities[entity.IID], len(p.entities)+1)
		}
	}
	return nil
}

func inRange(points ...image.Point) bool {
	return !slices.ContainsFunc(points, func(p image.Point) bool {
		return min(p.X, p.Y) < -maxCoordinate || max(p.X, p.Y) > maxCoordinate
	})
}

// levelMap returns one level, with its top left corner at pixel (0, 0).
func (p *parser) levelMap(l *level) (*tiled.Map, error) {
	b := newBuilder(p)
	if err := b.addLevel(l, image.Point{}); err != nil {
		return nil, err
	}
	m, err := b.finish(l.BgColor)
	if err != nil {
		return nil, err
	}
	m.Name = l.name
	for _, neighbor := range l.Neighbors {
		if other := p.byIID[neighbor.LevelIID]; other != nil {
			m.Neighbors = append(m.Neighbors, tiled.Neighbor{Name: other.name, Side: neighbor.Dir, Area: geom.FromRectangle(other.area.Sub(l.area.Min))})
		}
	}
	m.Properties, err = p.convertFields(l.FieldInstances, m.Grid, geom.Vec{})
	return m, err
}

func (p *parser) worldMap(background string) (*tiled.Map, error) {
	p.cells = 0 // Its cells are those of the levels again, and have a limit of their own.
	b := newBuilder(p)
	var included []tiled.Neighbor
	for _, l := range p.levels {
		if first := p.levels[0]; l.world != first.world || l.WorldDepth != first.WorldDepth {
			continue
		}
		if err := b.addLevel(l, l.area.Min); err != nil {
			return nil, l.wrap(p.file, err)
		}
		included = append(included, tiled.Neighbor{Name: l.name, Area: geom.FromRectangle(l.area)})
	}
	m, err := b.finish(background)
	if err != nil {
		return nil, err
	}
	m.Neighbors = included
	return m, nil
}
