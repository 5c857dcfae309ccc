package light_test

import (
	"bytes"
	"image"
	"image/png"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/light"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/geom"
)

func TestSunShadowsHaveALength(t *testing.T) {
	r := newRoom(t, nil)
	sun := ecs.Get[light.Light](r.World, r.World.Spawn(geom.At(-5000, 0), light.Sun(0, white).WithShadows(0)))
	r.World.Spawn(geom.At(40, 40), light.Occluder{Shape: collide.Box(10, 10)})
	r.World.Spawn(geom.At(-20, 90), light.Occluder{Shape: collide.Circle(5)})
	r.expect("on the box", 40, 40, floor)
	r.expect("behind it", 75, 40, 0)
	r.expect("beyond its shadow", 79, 40, floor)
	r.expect("beside its shadow", 60, 46, floor)
	r.expect("behind what is out of view", 10, 90, 0)
	sun.Softness = 2
	r.expect("half way along a soft shadow", 61, 40, floor/2)
}

func TestSoftShadowsFadeOutwardsAndWiden(t *testing.T) {
	r := newRoom(t, nil)
	r.World.Spawn(geom.At(4, 64), flood().WithShadows(4))
	r.World.Spawn(geom.At(40, 64), light.Occluder{Shape: collide.Box(8, 8)})
	picture := r.picture()
	for _, step := range []int{-1, 1} {
		penumbra := func(x int) (width int) {
			var last uint8
			for y := 64; y >= 0 && y < side; y += step {
				level := picture.RGBAAt(x, y).R
				if level < last {
					t.Fatalf("the light falls again at (%d, %d)", x, y)
				}
				last = level
				if level > 3 && level < floor-3 {
					width++
				}
			}
			return width
		}
		if near, far := penumbra(50), penumbra(110); near < 1 || near > 4 || far < 12 {
			t.Errorf("the penumbra is %d wide near the box and %d far from it", near, far)
		}
	}
}

const wallMap = `<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
 <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="clear.png"/></tileset>
 <layer name="walls" width="8" height="8"><data encoding="csv">
  0,0,0,1,0,0,0,0, 0,0,0,1,0,0,0,0, 0,0,0,1,0,0,0,0, 0,0,0,1,0,0,0,0,
  0,0,0,1,0,0,0,0, 0,0,0,1,0,0,0,0, 0,0,0,1,0,0,0,0, 0,0,0,1,0,0,0,0</data></layer>
</map>`

// newWalledRoom has a wall from x = 48 to 64, which is not seen.
func newWalledRoom(t *testing.T) (*room, *tilemap.System) {
	var clearTile bytes.Buffer
	if err := png.Encode(&clearTile, image.NewNRGBA(image.Rect(0, 0, 16, 16))); err != nil {
		t.Fatal(err)
	}
	r := newRoom(t, fstest.MapFS{"wall.tmx": {Data: []byte(wallMap)}, "clear.png": {Data: clearTile.Bytes()}})
	level := tilemap.Install(r.Engine)
	source, err := assets.Load[assets.TileMap](r.Runtime.Assets(), "wall.tmx")
	r.must(err)
	r.World.Spawn(tilemap.Map{Source: source, Terrain: "walls"})
	return r, level
}

func TestShadowsAndSightFollowChangedCellsAndRewinds(t *testing.T) {
	r, level := newWalledRoom(t)
	r.World.Spawn(geom.At(8, 72), flood().WithShadows(0))
	check := func(when string, isOpen bool, brightness int) {
		t.Helper()
		r.expect(when, 100, 72, brightness)
		if r.lights.CanSee(geom.V(8, 72), geom.V(100, 72)) != isOpen {
			t.Errorf("%s: CanSee is not %v", when, isOpen)
		}
	}
	check("at first", false, 0)
	r.expect("on the wall", 56, 72, floor)
	var before ecs.Snapshot
	r.World.Snapshot(&before)
	level.Set("walls", 3, 4, 0)
	check("with a hole", true, floor)
	r.World.Restore(&before)
	check("rewound", false, 0)
}

func TestLightDoesNotRunAlongInsideAWall(t *testing.T) {
	r, level := newWalledRoom(t)
	for x := 4; x < 8; x++ {
		level.Set("walls", x, 4, 1)
	}
	eye := geom.V(8, 72)
	r.World.Spawn(geom.AtPoint(eye), flood().WithShadows(0))
	for x, want := range map[int]int{57: floor, 62: 55, 68: 0, 100: 0} {
		r.expect("in the wall", x, 72, want)
		if seen := r.lights.CanSee(eye, geom.V(float32(x)+0.5, 72)); seen != (want > 0) {
			t.Errorf("at x = %d CanSee is %v", x, seen)
		}
	}
}

func TestALightInAWallShinesOutOfTheNearerFace(t *testing.T) {
	r, _ := newWalledRoom(t)
	at := ecs.Get[geom.Transform](r.World, r.World.Spawn(geom.At(48, 64), flood().WithShadows(0)))
	r.expect("in front", 20, 64, floor)
	r.expect("behind", 100, 64, 0)
	at.Position.X = 60
	r.expect("in front", 100, 64, floor)
	r.expect("behind", 20, 64, 0)
}

func TestALightInTheMiddleOfAWallShinesDownTheScreen(t *testing.T) {
	r := newRoom(t, nil)
	r.lights.Terrain = cells{{3, 4}: true, {4, 4}: true, {5, 4}: true}
	r.World.Spawn(geom.At(72, 72), flood().WithShadows(0))
	r.expect("below", 72, 100, floor)
	r.expect("above", 72, 40, 0)
}

func TestALongWallCloseToALightBlocksAllOfIt(t *testing.T) {
	r := newRoom(t, nil)
	l := flood().WithShadows(0)
	l.Radius = 60
	r.World.Spawn(geom.At(64, 64), l)
	r.World.Spawn(geom.At(0, 66), light.Occluder{Shape: collide.Segment(geom.V(-900, 0), geom.V(1000, 0))})
	r.expect("in front", 64, 30, floor)
	for x := 20; x < 110; x += 8 {
		r.expect("behind", x, 95, 0)
	}
}

func TestWhatIsOutOfViewCastsItsShadowIntoIt(t *testing.T) {
	r := newRoom(t, nil)
	r.World.Spawn(geom.At(-100, 64), flood().WithShadows(0))
	r.World.Spawn(geom.At(-50, 64), light.Occluder{Shape: collide.Circle(5)})
	r.expect("behind it", 64, 64, 0)
	r.expect("beside it", 64, 20, floor)
}

// platform is a terrain of one one-way edge.
type platform struct{ cells }

func (platform) Layout() collide.Layout { return collide.Layout{Bounds: geom.R(0, 0, 100, 100)} }
func (platform) Contains(geom.Vec) bool { return false }
func (platform) Patch(int, int) []collide.Edge {
	return []collide.Edge{{From: geom.V(0, 50), To: geom.V(100, 50), OneWay: true}}
}

func TestOneWayPlatformsLetLightThrough(t *testing.T) {
	sight := light.NewSight(ecs.NewWorld(), platform{})
	above, below := geom.V(50, 0), geom.V(50, 100)
	if !sight.CanSee(above, below) || !sight.CanSee(below, above) {
		t.Error("the platform blocks sight")
	}
}
