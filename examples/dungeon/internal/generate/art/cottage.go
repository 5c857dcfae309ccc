package art

import (
	"math"

	"github.com/sortie/sortie/examples/dungeon/internal/generate/sculpt"
	px "github.com/sortie/sortie/internal/media/pixel"
)

// The layout of a cottage's picture. The middle of its nine cells is halfway across, and CottageDrop above the bottom.
const (
	CottageWidth  = 144
	CottageHeight = 112
	CottageDrop   = 32
)

// House is a cottage, and its shadow on the ground.
type House struct{ Picture, Shadow *px.Canvas }

// Cottages returns houses with different roofs, some facing left and some right.
func Cottages() (houses []House) {
	for i, roof := range []px.Ramp{clay, iron[:6], earth[1:], clay} {
		camera := villageCamera
		if i%2 == 1 {
			camera.Yaw = -camera.Yaw
		}
		m := cottage(roof, camera.Yaw)
		const height = 2 * (CottageHeight - CottageDrop)
		houses = append(houses, House{
			Picture: m.Render(camera, CottageWidth, height).Outlined(ink).Crop(0, 0, CottageWidth, CottageHeight),
			Shadow:  m.Shadow(camera, CottageWidth, height, shadow).Crop(0, 0, CottageWidth, CottageHeight),
		})
	}
	return houses
}

// cottage is half-timbered, with its door in the gable that faces along Y.
// From either side that yaw may have, its chimney is at the same place in the picture, where the game puts the smoke.
func cottage(roof px.Ramp, yaw float64) *sculpt.Model {
	const half, eaves, ridge = 24, 28, 54
	m := &sculpt.Model{}
	m.Add(sculpt.Plinth(half+1, 0, 7), slate, coursed(7, 3.5, alongWalls), brighter(1))
	gable := px.Poly(-half, 0, half, 0, half, eaves, 0, ridge, -half, eaves)
	m.Add(sculpt.Extrude(gable, sculpt.Plinth(half, 7, ridge)), plaster, mottled(5, 1.2))

	timbers := px.Union(px.Box(-half, eaves-2, half, eaves+1), paired(px.Rod(20, 29, 11, 40, 1)), px.Rod(-12, 42, 12, 42, 1))
	m.Add(sculpt.Extrude(timbers.Within(gable.Grow(0.8)), sculpt.Plinth(half+0.8, 7, ridge)), wood[:5])
	for _, x := range []float64{-half, half} {
		for _, y := range []float64{-half, 0, half} {
			m.Add(sculpt.Plinth(1.6, 7, eaves).Move(x*0.98, y*0.98, 0), wood[:5])
		}
	}

	arch := px.Union(px.Box(-6, 0, 6, 16), px.Disc(0, 16, 6)).Move(-9, 0)
	m.Add(sculpt.Extrude(arch.Grow(2).Cut(arch), sculpt.Block(xyz(-20, half, 0), xyz(0, half+2.4, 26))), wood[:4])
	m.Add(sculpt.Extrude(arch, sculpt.Block(xyz(-20, half, 0), xyz(0, half+1.4, 26))), wood, striped(3.4, alongWalls))
	m.Glow(sculpt.Ball(xyz(-5.5, half+2, 10), 1), gold[3:])
	m.Add(sculpt.Block(xyz(-17, half, 0), xyz(-1, half+7, 2)), slate, brighter(1))

	addWindow(m, func(s sculpt.Solid) sculpt.Solid { return s.Move(12, half, 13) })
	addWindow(m, func(s sculpt.Solid) sculpt.Solid { return s.Move(0, half, 31) })
	for _, turn := range []float64{-math.Pi / 2, math.Pi / 2} {
		for _, along := range []float64{-12, 12} {
			addWindow(m, func(s sculpt.Solid) sculpt.Solid { return s.Move(along, half, 11).Turn(turn) })
		}
	}

	slopes := px.Path(1.8, -half-4, eaves-1, 0, ridge+2, half+4, eaves-1)
	alongRidge := func(p sculpt.Vec) float64 { return p.Y }
	m.Add(sculpt.Extrude(slopes, sculpt.Block(xyz(-32, -half-3, 20), xyz(32, half+3, 60))), roof, coursed(6, 4, alongRidge))
	m.Add(sculpt.Extrude(slopes.Grow(0.5), sculpt.Block(xyz(-32, half+2.5, 20), xyz(32, half+4, 60))), wood)
	m.Add(sculpt.Rod(xyz(0, -half-3, ridge+3), xyz(0, half+3, ridge+3), 2), roof, striped(5, alongRidge))
	chimneyY := -math.Copysign(8, yaw)
	m.Add(sculpt.Plinth(4, 40, 64).Move(9, chimneyY, 0), slate, coursed(5, 3.5, alongWalls), brighter(1))
	m.Add(sculpt.Plinth(5, 64, 66.5).Cut(sculpt.Plinth(3, 60, 70)).Move(9, chimneyY, 0), slate, brighter(1))
	return m
}

// addWindow adds a lit window over a box of flowers. place moves it from the origin, where it faces along Y.
func addWindow(m *sculpt.Model, place func(sculpt.Solid) sculpt.Solid) {
	m.Add(place(sculpt.Block(xyz(-6, 0, -1), xyz(6, 1, 10))), wood[:4])
	for _, x := range []float64{-4.6, 0.7} {
		m.Glow(place(sculpt.Block(xyz(x, 0, 0.5), xyz(x+3.9, 1.3, 4))), fire[5:6])
		m.Glow(place(sculpt.Block(xyz(x, 0, 5.2), xyz(x+3.9, 1.3, 8.8))), fire[4:5])
	}
	m.Add(place(sculpt.Block(xyz(-6, 0, -3.5), xyz(6, 3.4, -1))), wood)
	for i, petals := range []px.Ramp{grass, red, grass, red, grass} {
		m.Add(place(sculpt.Ball(xyz(float64(i)*2.4-4.8, 2.6, -0.6), 1.5)), petals, brighter(1))
	}
}
