package art

import (
	"github.com/sortie/sortie/examples/dungeon/internal/generate/sculpt"
	px "github.com/sortie/sortie/internal/media/pixel"
)

// The size of a piece of furniture, whose cell is at the bottom, in the middle.
const (
	FurnitureWidth  = 32
	FurnitureHeight = 48
)

// Furniture returns the solid things that a room's plan can have, by letter: a pillar, a statue, a barrel, a tomb and a boulder.
func (r *Room) Furniture() map[byte]*px.Canvas {
	stone := r.style.stone
	pictures := map[byte]*px.Canvas{}
	for letter, m := range map[byte]*sculpt.Model{'I': pillar(stone), 'A': statue(stone[1:]), 'U': barrel(), 'X': tomb(slate[:7]), 'Z': boulder(stone[:7], 1)} {
		picture := grounded(m.Render(roomCamera, FurnitureWidth, 82).Outlined(ink), 11, 7)
		pictures[letter] = picture.Crop(0, 0, FurnitureWidth, FurnitureHeight)
	}
	return pictures
}

func pillar(stone px.Ramp) *sculpt.Model {
	m := &sculpt.Model{}
	m.Add(sculpt.Plinth(7.2, 0, 4), stone, brighter(1))
	m.Add(sculpt.Hoop(5.8, 5, 1.6), stone, brighter(2))
	m.Add(sculpt.Drum(6, 4, 32), stone, brighter(2), striped(3, around(6)))
	m.Add(sculpt.Hoop(5.8, 27.5, 1), gold)
	m.Add(sculpt.Cone(29, 6, 33, 8), stone, brighter(2))
	m.Add(sculpt.Drum(8, 33, 36), stone, brighter(2))
	m.Add(sculpt.Drum(5, 36, 37.2), stone, brighter(1), mottled(3, 2))
	return m
}

// statue is a lamplighter of long ago.
func statue(stone px.Ramp) *sculpt.Model {
	m := &sculpt.Model{}
	m.Add(sculpt.Plinth(7.2, 0, 7), stone, coursed(8, 3.5, alongWalls))
	m.Add(sculpt.Cone(7, 6, 26, 3.6), stone, brighter(1), striped(3.5, around(5)))
	m.Add(sculpt.Egg(xyz(0, 0, 25), xyz(6.5, 4, 3.5)), stone, brighter(1))
	m.Add(sculpt.Egg(xyz(0, 0, 31), xyz(4.4, 4.4, 5.2)), stone, brighter(1))
	m.Glow(sculpt.Egg(xyz(0, 2.6, 31.5), xyz(2.6, 2.4, 3)), stone[:2])
	for _, side := range []float64{-1, 1} {
		m.Add(sculpt.Rod(xyz(5.5*side, 1, 23), xyz(1.5*side, 6, 21), 1.8), stone, brighter(2))
	}
	m.Add(sculpt.Drum(2, 15, 20).Move(0, 7, 0), gold)
	return m
}

func barrel() *sculpt.Model {
	m := &sculpt.Model{}
	m.Add(sculpt.Egg(xyz(0, 0, 8), xyz(7.4, 7.4, 15)).Within(sculpt.Drum(9, 0, 15)).Cut(sculpt.Drum(5, 14, 20)), wood, striped(3.5, around(7)))
	m.Add(sculpt.Drum(5.2, 13, 14.2), wood, striped(3.4, func(p sculpt.Vec) float64 { return p.X }))
	m.Add(sculpt.Hoop(6.8, 3.5, 0.8), iron)
	m.Add(sculpt.Hoop(6.9, 11, 0.8), iron)
	return m
}

// tomb is a stone chest with a skull and candles on its lid.
func tomb(stone px.Ramp) *sculpt.Model {
	m := &sculpt.Model{}
	m.Add(sculpt.Block(xyz(-6.5, -8, 0), xyz(6.5, 8, 9)), stone, coursed(7, 4.5, alongWalls), brighter(1))
	m.Add(sculpt.Block(xyz(-7.5, -9, 9), xyz(7.5, 9, 11.5)), stone, brighter(1))
	m.Add(sculpt.Ball(xyz(-2, 2, 14), 3), bone, brighter(1))
	for _, x := range []float64{-3.5, -0.5} {
		m.Glow(sculpt.Ball(xyz(x, 4.4, 14.8), 0.9), px.Ramp{ink})
	}
	for _, top := range []sculpt.Vec{xyz(4, -4, 18), xyz(4, 4, 15)} {
		m.Add(sculpt.Drum(1.2, 11, top.Z).Move(top.X, top.Y, 0), plaster, brighter(1))
		m.Glow(sculpt.Egg(xyz(top.X, top.Y, top.Z+2), xyz(1, 1, 2)), fire[4:])
	}
	return m
}

func boulder(stone px.Ramp, seed int) *sculpt.Model {
	m := &sculpt.Model{}
	aboveGround := sculpt.Plinth(30, 0, 30)
	m.Add(sculpt.Ball(xyz(0, 0, 4), 12).Chipped(seed, 5).Within(aboveGround), stone, mottled(4, 1.6))
	m.Add(sculpt.Ball(xyz(8, 5, 1), 5).Chipped(seed+1, 2).Within(aboveGround), stone)
	m.Add(sculpt.Ball(xyz(-4, 10, 1), 4).Chipped(seed+2, 1.5).Within(aboveGround), stone)
	return m
}
