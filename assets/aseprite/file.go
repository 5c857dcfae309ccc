package aseprite

import (
	"image"
	"image/color"
	"time"
)

// The limits of one file.
const (
	// MaxSide is the largest width or height of the canvas, in pixels.
	MaxSide = 16384
	// maxDepth is how deeply groups may nest.
	maxDepth = 64
	// maxLayers is as many layers as a cel can name.
	maxLayers = 1 << 16
	// maxCelText is the most bytes in the user data of a cel, which links repeat at little cost to the file.
	maxCelText = 1024
	// maxCelPixels is the most pixels in one cel or tileset.
	maxCelPixels = MaxSide * MaxSide
)

// File is a sprite as Aseprite saves it. It refers to the data that it was parsed from.
type File struct {
	Width, Height int
	// Layers are in order from the bottom up, with each group before its members.
	Layers []Layer
	Frames []Frame
	Tags   []Tag
	Slices []Slice

	// pixelSize is the bytes in a pixel: 4 for RGBA, 2 for greyscale and 1 for indexed colour.
	pixelSize        int
	transparentIndex byte
	// groupsBlend says that a group is flattened by itself, and then drawn with its own blend mode and opacity.
	groupsBlend bool
	tilesets    map[uint32]*tileset
}

// Layer is a layer of pixels or tiles, or a group of layers.
type Layer struct {
	Name string
	// Parent is the index of the group that it is in, or -1.
	Parent int
	Group  bool
	// Visible can be changed before drawing. A layer shows if it and all its groups are visible.
	// A reference layer starts hidden, as it is in no export.
	Visible bool

	blend      blendMode
	opacity    byte
	background bool
	tileset    uint32
	// rank is its place among the members of its group.
	rank int
}

// Frame is one picture of the animation.
type Frame struct {
	Duration time.Duration
	// Data has the text in the user data of its cels, on hidden layers too, from the bottom layer up.
	// A text of over 1,024 bytes is a note and not data, and is left out.
	Data []string

	cels    []cel // by layer
	palette *palette
}

// Direction is the order in which a tag's frames play.
type Direction uint8

// The directions.
const (
	Forward Direction = iota
	Reverse
	PingPong
	PingPongReverse
)

// Tag is a named range of frames.
type Tag struct {
	Name string
	// From and To are the first frame and the last.
	From, To  int
	Direction Direction
	// Repeat is how many times it plays. 0 is for ever.
	Repeat int
	// Data is the text of its user data.
	Data string
}

// Slice is a named area of the canvas.
type Slice struct {
	Name string
	// Data is the text of its user data.
	Data string
	Keys []SliceKey
}

// SliceKey is a slice's shape from one frame on.
type SliceKey struct {
	Frame int
	// Bounds is empty where the slice is hidden.
	Bounds image.Rectangle
	// Center is the part of a nine-slice that stretches, or empty. It is measured from Bounds.Min, as Pivot is.
	Center   image.Rectangle
	Pivot    image.Point
	HasPivot bool
}

// palette has the colours that an index of one byte can name.
type palette [256]color.NRGBA

// cel is what one layer has in one frame.
type cel struct {
	layer   int
	at      image.Point
	opacity byte
	zIndex  int
	// content is shared by linked cels.
	content *celContent
}

// celContent is a grid of pixels or of tiles, as it is in the file.
type celContent struct {
	size       image.Point
	data       []byte
	compressed bool
	// tiles is nil for pixels.
	tiles *tileFormat
	text  string
}
