package ldtk

import (
	"encoding/json"
	"image"
)

// These types are the parts of LDtk's JSON schema that a game needs.

type rawProject struct {
	JSONVersion string
	BgColor     string
	Defs        *struct {
		Layers   []rawLayerDefinition
		Tilesets []rawTileset
	}
	// A project has either Worlds, or the fields of one.
	rawWorld
	Worlds []rawWorld
}

type rawWorld struct {
	Identifier  string
	WorldLayout string
	Levels      []rawLevel
}

type rawLayerDefinition struct {
	UID                              int32
	Identifier                       string
	ParallaxFactorX, ParallaxFactorY float32
	TilePivotX, TilePivotY           float32
	IntGridValues                    []struct {
		Value             int32
		Identifier, Color string
	}
}

type rawTileset struct {
	UID                            int32
	Identifier, RelPath            string
	PxWid, PxHei                   int32
	TileGridSize, Spacing, Padding int32
	Columns                        int32 `json:"__cWid"`
	CustomData                     []struct {
		TileID int32
		Data   string
	}
	EnumTags []struct {
		EnumValueID string
		TileIDs     []int32
	}
}

type rawLevel struct {
	Identifier, IID            string
	WorldX, WorldY, WorldDepth int32
	PxWid, PxHei               int32
	ExternalRelPath            string
	BgColor                    string `json:"__bgColor"`
	BgRelPath                  string
	BgMode                     string `json:"bgPos"`
	BgPlace                    *struct {
		TopLeftPx, Scale [2]float32
		CropRect         [4]float32
	} `json:"__bgPos"`
	Neighbors      []struct{ LevelIID, Dir string } `json:"__neighbours"`
	FieldInstances []rawField
	LayerInstances []rawLayer
}

type rawLayer struct {
	Identifier      string   `json:"__identifier"`
	Type            string   `json:"__type"`
	Columns         int32    `json:"__cWid"`
	Rows            int32    `json:"__cHei"`
	GridSize        int32    `json:"__gridSize"`
	Opacity         *float32 `json:"__opacity"`
	OffsetX         int32    `json:"__pxTotalOffsetX"`
	OffsetY         int32    `json:"__pxTotalOffsetY"`
	TilesetUID      *int32   `json:"__tilesetDefUid"`
	LayerDefUID     int32
	Visible         *bool
	IntGridCsv      []int32
	AutoLayerTiles  []rawTile
	GridTiles       []rawTile
	EntityInstances []rawEntity
}

type rawTile struct {
	Px, Src rawPoint
	Flips   uint8    `json:"f"`
	Alpha   *float32 `json:"a"`
}

type rawEntity struct {
	Identifier     string     `json:"__identifier"`
	Pivot          [2]float32 `json:"__pivot"`
	IID            string
	Px             [2]float32
	Width, Height  float32
	FieldInstances []rawField
}

type rawField struct {
	Identifier string          `json:"__identifier"`
	Type       string          `json:"__type"`
	Value      json.RawMessage `json:"__value"`
}

type rawPoint [2]int32

func (p rawPoint) point() image.Point { return image.Pt(int(p[0]), int(p[1])) }
