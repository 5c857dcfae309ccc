package tiled

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/sortie/sortie/geom"
)

// These types are the files as they are written. Each serves both syntaxes:
// XML by its tags, and JSON by its field names.

type rawMap struct {
	Class           string        `xml:"class,attr"`
	Orientation     string        `xml:"orientation,attr"`
	RenderOrder     string        `xml:"renderorder,attr"`
	Width           whole         `xml:"width,attr"`
	Height          whole         `xml:"height,attr"`
	TileWidth       whole         `xml:"tilewidth,attr"`
	TileHeight      whole         `xml:"tileheight,attr"`
	HexSideLength   whole         `xml:"hexsidelength,attr"`
	StaggerAxis     string        `xml:"staggeraxis,attr"`
	StaggerIndex    string        `xml:"staggerindex,attr"`
	Infinite        bool          `xml:"infinite,attr"`
	BackgroundColor string        `xml:"backgroundcolor,attr"`
	ParallaxOriginX number        `xml:"parallaxoriginx,attr"`
	ParallaxOriginY number        `xml:"parallaxoriginy,attr"`
	Properties      []rawProperty `xml:"properties>property"`
	Tilesets        []rawTileset  `xml:"tileset"`
	Layers          []rawLayer    `xml:",any"`
}

type rawLayer struct {
	XMLName xml.Name `json:"-"`
	Type    string   `xml:"-"`
	rawImage
	ID         whole         `xml:"id,attr"`
	Name       string        `xml:"name,attr"`
	Class      string        `xml:"class,attr"`
	Visible    *bool         `xml:"visible,attr"`
	Opacity    *number       `xml:"opacity,attr"`
	TintColor  string        `xml:"tintcolor,attr"`
	OffsetX    number        `xml:"offsetx,attr"`
	OffsetY    number        `xml:"offsety,attr"`
	ParallaxX  *number       `xml:"parallaxx,attr"`
	ParallaxY  *number       `xml:"parallaxy,attr"`
	RepeatX    bool          `xml:"repeatx,attr"`
	RepeatY    bool          `xml:"repeaty,attr"`
	Mode       string        `xml:"mode,attr"`
	DrawOrder  string        `xml:"draworder,attr"`
	Width      whole         `xml:"width,attr"`
	Height     whole         `xml:"height,attr"`
	Properties []rawProperty `xml:"properties>property"`
	Objects    []rawObject   `xml:"object"`
	Layers     []rawLayer    `xml:",any"`

	Encoding    string          `xml:"-"`
	Compression string          `xml:"-"`
	Data        json.RawMessage `xml:"-"`
	Chunks      []rawChunk      `xml:"-"`
	DataElement *struct {
		Encoding    string     `xml:"encoding,attr"`
		Compression string     `xml:"compression,attr"`
		Chunks      []rawChunk `xml:"chunk"`
		xmlCells
	} `xml:"data" json:"-"`
}

type rawChunk struct {
	X      whole           `xml:"x,attr"`
	Y      whole           `xml:"y,attr"`
	Width  whole           `xml:"width,attr"`
	Height whole           `xml:"height,attr"`
	Data   json.RawMessage `xml:"-"`
	xmlCells
}

type xmlCells struct {
	Text  []byte `xml:",chardata" json:"-"`
	Tiles []struct {
		GID GID `xml:"gid,attr"`
	} `xml:"tile" json:"-"`
}

type rawImage struct {
	Image            string `xml:"-"`
	ImageWidth       whole  `xml:"-"`
	ImageHeight      whole  `xml:"-"`
	TransparentColor string `xml:"-"`
	Element          *struct {
		Source   string    `xml:"source,attr"`
		Width    whole     `xml:"width,attr"`
		Height   whole     `xml:"height,attr"`
		Trans    string    `xml:"trans,attr"`
		Embedded *struct{} `xml:"data"`
	} `xml:"image" json:"-"`
}

type rawTileset struct {
	rawImage
	FirstGID        whole  `xml:"firstgid,attr"`
	Source          string `xml:"source,attr"`
	Name            string `xml:"name,attr"`
	Class           string `xml:"class,attr"`
	TileWidth       whole  `xml:"tilewidth,attr"`
	TileHeight      whole  `xml:"tileheight,attr"`
	Spacing         whole  `xml:"spacing,attr"`
	Margin          whole  `xml:"margin,attr"`
	TileCount       whole  `xml:"tilecount,attr"`
	Columns         whole  `xml:"columns,attr"`
	ObjectAlignment string `xml:"objectalignment,attr"`
	TileRenderSize  string `xml:"tilerendersize,attr"`
	FillMode        string `xml:"fillmode,attr"`
	TileOffset      struct {
		X number `xml:"x,attr"`
		Y number `xml:"y,attr"`
	} `xml:"tileoffset"`
	Grid struct {
		Orientation string `xml:"orientation,attr"`
		Width       whole  `xml:"width,attr"`
		Height      whole  `xml:"height,attr"`
	} `xml:"grid"`
	Properties []rawProperty `xml:"properties>property"`
	Tiles      []rawTile     `xml:"tile"`
}

type rawTile struct {
	rawImage
	ID          whole         `xml:"id,attr"`
	Type        string        `xml:"type,attr"`
	Class       string        `xml:"class,attr"`
	X           whole         `xml:"x,attr"`
	Y           whole         `xml:"y,attr"`
	Width       whole         `xml:"width,attr"`
	Height      whole         `xml:"height,attr"`
	Properties  []rawProperty `xml:"properties>property"`
	ObjectGroup struct {
		Objects []rawObject `xml:"object"`
	} `xml:"objectgroup"`
	Animation []struct {
		TileID   whole `xml:"tileid,attr"`
		Duration whole `xml:"duration,attr"`
	} `xml:"animation>frame"`
}

type rawTemplate struct {
	Tileset *rawTileset `xml:"tileset"`
	Object  *rawObject  `xml:"object"`
}

// rawObject has pointers where an instance may leave the value to its template.
type rawObject struct {
	ID         whole         `xml:"id,attr"`
	Template   string        `xml:"template,attr"`
	Name       *string       `xml:"name,attr"`
	Type       string        `xml:"type,attr"`
	Class      string        `xml:"class,attr"`
	X          number        `xml:"x,attr"`
	Y          number        `xml:"y,attr"`
	Width      *number       `xml:"width,attr"`
	Height     *number       `xml:"height,attr"`
	Rotation   *number       `xml:"rotation,attr"`
	Visible    *bool         `xml:"visible,attr"`
	GID        GID           `xml:"gid,attr"`
	Opacity    *number       `xml:"opacity,attr"`
	Capsule    present       `xml:"capsule"`
	Ellipse    present       `xml:"ellipse"`
	Point      present       `xml:"point"`
	Polygon    points        `xml:"polygon"`
	Polyline   points        `xml:"polyline"`
	Text       *rawText      `xml:"text"`
	Properties []rawProperty `xml:"properties>property"`
}

type rawText struct {
	Text       string `xml:",chardata"`
	FontFamily string `xml:"fontfamily,attr"`
	PixelSize  number `xml:"pixelsize,attr"`
	Color      string `xml:"color,attr"`
	HAlign     string `xml:"halign,attr"`
	VAlign     string `xml:"valign,attr"`
	Wrap       bool   `xml:"wrap,attr"`
	Bold       bool   `xml:"bold,attr"`
	Italic     bool   `xml:"italic,attr"`
	Underline  bool   `xml:"underline,attr"`
	Strikeout  bool   `xml:"strikeout,attr"`
}

type rawProperty struct {
	Name         string          `xml:"name,attr"`
	Type         string          `xml:"type,attr"`
	PropertyType string          `xml:"propertytype,attr"`
	Value        json.RawMessage `xml:"-"`
	Attribute    *string         `xml:"value,attr" json:"-"`
	Body         string          `xml:",chardata" json:"-"`
	Members      []rawProperty   `xml:"properties>property" json:"-"`
	Items        []rawProperty   `xml:"item" json:"-"`
}

// whole and number refuse what is not one with the attribute's name.
type (
	whole  int32
	number float32
)

func (w *whole) UnmarshalXMLAttr(attr xml.Attr) error {
	v, err := strconv.ParseInt(strings.TrimSpace(attr.Value), 10, 32)
	if err != nil {
		return fmt.Errorf("%s: want a whole number, not %q", attr.Name.Local, attr.Value)
	}
	*w = whole(v)
	return nil
}

func (n *number) UnmarshalXMLAttr(attr xml.Attr) error {
	v, err := strconv.ParseFloat(strings.TrimSpace(attr.Value), 32)
	if err != nil || math.IsNaN(v) || math.IsInf(v, 0) {
		return fmt.Errorf("%s: want a number, not %q", attr.Name.Local, attr.Value)
	}
	*n = number(v)
	return nil
}

func vec(x, y number) geom.Vec { return geom.V(float32(x), float32(y)) }

// present is an empty element in XML, and true in JSON.
type present bool

func (p *present) UnmarshalXML(d *xml.Decoder, _ xml.StartElement) error {
	*p = true
	return d.Skip()
}

// points is "0,0 4,2" in XML, and an array in JSON.
type points []geom.Vec

func (p *points) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	for _, attr := range start.Attr {
		if attr.Name.Local != "points" {
			continue
		}
		for pair := range strings.FieldsSeq(attr.Value) {
			first, second, _ := strings.Cut(pair, ",")
			var x, y number
			if x.UnmarshalXMLAttr(xml.Attr{Value: first}) != nil || y.UnmarshalXMLAttr(xml.Attr{Value: second}) != nil {
				return fmt.Errorf("points: want x,y, not %q", pair)
			}
			*p = append(*p, vec(x, y))
		}
	}
	return d.Skip()
}

func valueOr[T any](p *T, fallback T) T {
	if p == nil {
		return fallback
	}
	return *p
}
