package tiled_test

import (
	"image"
	"slices"
	"testing"

	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/geom"
)

func TestACopyChangesAlone(t *testing.T) {
	original, layer := &tiled.Map{}, &tiled.Layer{}
	layer.Allocate(image.Rect(0, 0, 32, 8))
	layer.Fill(0, 0, 1)
	original.Add(layer)
	duplicate := original.Copy()
	copied := duplicate.Layers[0]
	copied.Set(0, 0, 2)
	copied.Set(20, 0, 3)
	if layer.At(0, 0) != 1 || layer.At(20, 0) != 0 || original.Changes() != 0 || original.Revision() != 0 {
		t.Error("the original has changed")
	}
	if copied.At(0, 0) != 2 || !copied.Differs(20, 0) || copied.Differs(1, 0) || duplicate.Changes() == 0 || duplicate.Revision() != 2 {
		t.Error("the copy has not")
	}
}

func TestALayerRemembersItsLatestChanges(t *testing.T) {
	var layer tiled.Layer
	layer.Allocate(image.Rect(0, 0, 16, 16))
	var set []image.Point
	for i := range 700 {
		set = append(set, image.Pt(i%16, i%13))
		layer.Set(i%16, i%13, tiled.GID(i+1))
		for _, back := range []int{0, 1, 256, 257} {
			since := max(len(set)-back, 0)
			got, ok := layer.AppendChanged(nil, uint64(since))
			if ok != (len(set)-since <= 256) || ok && !slices.Equal(got, set[since:]) {
				t.Fatalf("after %d changes, those since %d are %v, %t", len(set), since, got, ok)
			}
		}
	}
}

func TestIsometricShapesLieOnTheGround(t *testing.T) {
	m := parse(t, `<map orientation="isometric" width="2" height="3" tilewidth="32" tileheight="16">
		<tileset firstgid="1" tilewidth="32" tileheight="40"><grid orientation="isometric" width="32" height="16"/><image source="t.png" width="32" height="40"/>
		 <tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile></tileset>
		<objectgroup><object id="1" x="16" y="32" width="16" height="16"/><object id="2" x="24" y="40"><point/></object></objectgroup></map>`)
	cell := image.Pt(1, 2)
	if o := m.Object(1); o.Shape != tiled.Polygon || o.Bounds() != geom.Around(m.Grid.Center(cell), m.CellSize()) {
		t.Errorf("a square of one cell is %+v", o)
	}
	if o := m.Object(2); o.Shape != tiled.Point || o.Position != m.Grid.Center(cell) {
		t.Errorf("a point in the middle of a cell is %+v", o)
	}
	if tile, _ := m.Tile(1); tile.Shapes[0].Bounds() != geom.R(0, 24, 32, 16) {
		t.Errorf("a tile's footprint is %+v", tile.Shapes[0])
	}
}
