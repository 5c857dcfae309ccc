// Package plan reads the text files from which the maps are made.
//
// A plan has a header, a grid and a legend, with a blank line between them:
//
//	kind: crypt
//	style: cellar
//
//	##t##
//	#.s.#
//	#####
//
//	s slime Health.Points=2
//	t torch on=# dy=-4
//
// Each line of the legend puts an object of a class, with properties, wherever its letter is in the grid.
// Three names are not properties: "on" is the terrain under the object, and "dx" and "dy" move it by pixels.
// With no "on", the floor round an object goes on under it. Any other letter of the grid is terrain,
// which package art draws.
package plan

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/sortie/sortie/internal/textfile"
)

// Ground is plain floor or grass.
const Ground = '.'

// floors are the terrains that can be walked on.
const floors = ".,:="

// maxSide is the most cells in a row, and the most rows.
const maxSide = 256

// Plan is one map.
type Plan struct {
	Header        map[string]string
	Width, Height int
	Objects       []Object // row by row
	terrain       []byte
}

// Object is a thing that the map places.
type Object struct {
	Class      string
	Cell       image.Point
	Offset     image.Point // in pixels, from the middle of the cell
	Properties map[string]string
	on         byte // 0 for the floor round it
}

// At returns a cell's terrain. Beyond the edges, that of the nearest cell goes on.
func (p *Plan) At(x, y int) byte {
	return p.terrain[min(max(y, 0), p.Height-1)*p.Width+min(max(x, 0), p.Width-1)]
}

// The parts of a plan, in order.
const (
	inHeader = iota
	inGrid
	inLegend
)

// Parse reads a plan. The file's name is for errors, which also give the line.
func Parse(file string, data []byte) (*Plan, error) {
	text, err := textfile.Decode(file, data)
	if err != nil {
		return nil, err
	}
	p := &Plan{Header: map[string]string{}}
	legend := map[byte]Object{}
	part, started := inHeader, false
	lineEnds := strings.NewReplacer("\r\n", "\n", "\r", "\n")
	for i, line := range strings.Split(lineEnds.Replace(string(text)), "\n") {
		line = strings.TrimSpace(line)
		if line == "" {
			if started {
				part++
			}
			started = false
			continue
		}
		started = true
		switch part {
		case inHeader:
			err = p.readHeader(line)
		case inGrid:
			err = p.readRow(line)
		default:
			err = readLegend(line, legend)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", file, i+1, err)
		}
	}
	if p.Height == 0 {
		return nil, fmt.Errorf("%s: no grid: it goes after the header and a blank line", file)
	}
	for i, letter := range p.terrain {
		if object, listed := legend[letter]; listed {
			object.Cell = image.Pt(i%p.Width, i/p.Width)
			p.Objects = append(p.Objects, object)
			p.terrain[i] = cmp.Or(object.on, p.floorAround(object.Cell))
		}
	}
	return p, nil
}

// floorAround returns the floor that is beside a cell more often than plain ground is, or on two opposite sides.
func (p *Plan) floorAround(cell image.Point) byte {
	left, right := p.At(cell.X-1, cell.Y), p.At(cell.X+1, cell.Y)
	above, below := p.At(cell.X, cell.Y-1), p.At(cell.X, cell.Y+1)
	count := func(floor byte) int { return bytes.Count([]byte{left, right, above, below}, []byte{floor}) }
	for _, floor := range []byte(floors[1:]) {
		if count(floor) > count(Ground) || left == floor && right == floor || above == floor && below == floor {
			return floor
		}
	}
	return Ground
}

// Padded returns a copy with more cells on every side, which carry on those at the edge.
func (p *Plan) Padded(margin int) *Plan {
	padded := &Plan{Header: p.Header, Width: p.Width + 2*margin, Height: p.Height + 2*margin}
	for y := range padded.Height {
		for x := range padded.Width {
			padded.terrain = append(padded.terrain, p.At(x-margin, y-margin))
		}
	}
	for _, object := range p.Objects {
		object.Cell = object.Cell.Add(image.Pt(margin, margin))
		padded.Objects = append(padded.Objects, object)
	}
	return padded
}

func (p *Plan) readHeader(line string) error {
	key, value, found := strings.Cut(line, ":")
	if !found {
		return fmt.Errorf(`%q is not "key: value"`, line)
	}
	p.Header[strings.TrimSpace(key)] = strings.TrimSpace(value)
	return nil
}

func (p *Plan) readRow(line string) error {
	if len(line) > maxSide || p.Height == maxSide {
		return fmt.Errorf("the grid is over %d cells a side", maxSide)
	}
	if p.Height > 0 && len(line) != p.Width {
		return fmt.Errorf("the row has %d cells, and those above have %d", len(line), p.Width)
	}
	p.Width = len(line)
	p.Height++
	p.terrain = append(p.terrain, line...)
	return nil
}

func readLegend(line string, legend map[byte]Object) error {
	words := strings.Fields(line)
	if len(words) < 2 || len(words[0]) != 1 {
		return fmt.Errorf("%q is not a letter and a class", line)
	}
	if _, listed := legend[line[0]]; listed {
		return fmt.Errorf("%q is in the legend twice", line[0])
	}
	object := Object{Class: words[1], Properties: map[string]string{}}
	for _, word := range words[2:] {
		if err := object.set(word); err != nil {
			return fmt.Errorf("%s: %w", word, err)
		}
	}
	legend[line[0]] = object
	return nil
}

func (o *Object) set(word string) (err error) {
	name, value, found := strings.Cut(word, "=")
	switch {
	case !found:
		err = errors.New(`it is not "name=value"`)
	case name == "dx":
		o.Offset.X, err = strconv.Atoi(value)
	case name == "dy":
		o.Offset.Y, err = strconv.Atoi(value)
	case name == "on" && len(value) != 1:
		err = errors.New("a terrain is one letter")
	case name == "on":
		o.on = value[0]
	default:
		o.Properties[name] = value
	}
	return err
}
