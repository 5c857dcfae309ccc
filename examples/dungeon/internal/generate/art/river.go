package art

import px "github.com/sortie/sortie/internal/media/pixel"

// wetness is above 0 in the water.
func (v *Village) wetness(x, y int) float64 {
	share := v.share(Water, x, y) + v.share(Bridge, x, y)
	if share == 0 {
		return -1
	}
	return share - 0.42 + 0.25*grain(1, x, y, 16, 8)
}

// waterAt returns a pixel of the bank below the land, of foam, or of water that darkens with its depth.
func (v *Village) waterAt(x, y int, t float64) px.Color {
	for height, bank := range []px.Color{earth[2], earth[2], earth[1], earth[1], water[5], water[1], water[1]} {
		if v.wetness(x, y-1-height) <= 0 {
			return bank
		}
	}
	swell := px.Noise{Seed: 4}.Smooth(float64(x+round(2*wave(t+float64(y)/8)))/9, float64(y)) - 0.5
	ripple := swell + 0.08*wave(t+float64(x)/40)
	depth := blend(x, y, func(column, row int) float64 { return float64(v.lake.at(column, row)) }) + swell/2
	switch {
	case v.wetness(x, y) < 0.08+0.05*wave(t+float64(x)/32):
		return water[6]
	case ripple > 0.52:
		return water[5]
	case v.wetness(x, y) < 0.2 || ripple > 0.45:
		return water[4]
	case depth < 1.1 || ripple > 0.39:
		return water[3]
	case depth < 2.2:
		return water[2]
	}
	return water[1]
}

// plankAt returns a pixel of a bridge's deck or of the shade under it, or Clear.
func (v *Village) plankAt(x, y int) px.Color {
	onDeck := func(y int) bool {
		column, row := onGrid(x, y)
		return v.plan.At(round(column), round(row-0.3)) == Bridge || v.plan.At(round(column), round(row+0.3)) == Bridge
	}
	switch along := wrap(2*y-x, 32); {
	case onDeck(y) && along%8 < 2:
		return wood[2]
	case onDeck(y):
		return wood[3+along/8%2]
	case onDeck(y - 2):
		return wood[1]
	case onDeck(y-6) && v.wetness(x, y) > 0:
		return water[1]
	}
	return px.Clear
}
