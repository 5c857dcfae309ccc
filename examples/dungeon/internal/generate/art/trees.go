package art

import (
	"math"

	"github.com/sortie/sortie/examples/dungeon/internal/generate/sculpt"
	px "github.com/sortie/sortie/internal/media/pixel"
)

// foliage adds clumps of leaves all over the upper part of an ellipsoid.
func foliage(m *sculpt.Model, leaves px.Ramp, seed, clumps int, height, radius, clumpRadius float64) {
	const goldenAngle = 2.39996
	random := px.Noise{Seed: seed}
	m.Add(sculpt.Ball(xyz(0, 0, height), radius), leaves, brighter(-2))
	for i := range clumps {
		up := 1 - 1.55*(float64(i)+0.5)/float64(clumps)
		out := radius * math.Sqrt(1-up*up) * (0.9 + 0.3*random.Cell(i, 0))
		sin, cos := math.Sincos(goldenAngle * float64(i+seed))
		size := clumpRadius * (0.8 + 0.4*random.Cell(i, 1))
		clump := sculpt.Egg(xyz(out*cos, out*sin, height+radius*up), xyz(size, size, size*0.8))
		m.Add(clump, leaves, mottled(1.7, 2.2), brighter(round(1.1*up-0.3)))
	}
}

func oak(leaves, bark px.Ramp, seed int) *sculpt.Model {
	m := &sculpt.Model{}
	m.Add(sculpt.Cone(0, 3.8, 24, 2.6), bark, striped(2.6, around(3)))
	for i := range 5 {
		m.Add(sculpt.Rod(xyz(1, 0, 4), xyz(5.5, 0, 0), 1.5).Turn(float64(i+seed)*1.26), bark)
	}
	foliage(m, leaves, seed, 34, float64(30+seed), 13, 6)
	return m
}

func pine(needles, bark px.Ramp, height float64) *sculpt.Model {
	const tiers = 5
	m := &sculpt.Model{}
	m.Add(sculpt.Drum(2.6, 0, 14), bark)
	for tier := range tiers {
		bottom := 11 + (height-20)*float64(tier)/(tiers-1)
		radius := height * 0.3 * (1 - float64(tier)/(tiers+0.6))
		m.Add(sculpt.Cone(bottom+1, radius*0.85, bottom+13, 0.1), needles, mottled(1.6, 1.8))
		boughs := 11 - tier
		for i := range boughs {
			angle := 2 * math.Pi * (float64(i) + float64(tier)/2) / float64(boughs)
			bough := sculpt.Egg(xyz(0, 0, 0), xyz(2.6, radius*0.55, 1.8)).Tip(-0.65).Move(0, radius*0.62, bottom+2.5)
			m.Add(bough.Turn(angle), needles, mottled(1.6, 1.6))
		}
	}
	return m
}

// bush has berries, unless their ramp is nil.
func bush(leaves px.Ramp, seed int, berries px.Ramp) *sculpt.Model {
	m := &sculpt.Model{}
	foliage(m, leaves, seed, 16, 5, 7.5, 4.6)
	if berries != nil {
		for i := range 12 {
			m.Glow(sculpt.Ball(xyz(11.5-float64(i%3)*1.6, 0, 6+float64(i%3)*3.6), 1.1).Turn(float64(i)*0.9), berries[3:])
		}
	}
	return m
}
