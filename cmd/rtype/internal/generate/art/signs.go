package art

import px "github.com/sortie/sortie/internal/media/pixel"

// signSheet is the beacons that teach the ship's weapons, each as it is first needed.
func signSheet() px.Sheet {
	clip := func(name, first, second string) px.Clip {
		return loop(name, 2, 260, func(t float64) *px.Canvas { return sign(t, first, second) })
	}
	return px.Sheet{
		clip("beam", "Hold fire, then let go", "for a piercing beam"),
		clip("pod", "Send and recall your pod", "It stops shots"),
		clip("rear", "Launch the pod, then", "dock it behind you"),
	}
}

// sign is two lines of light between brackets, over the buoy that projects them.
func sign(t float64, lines ...string) *px.Canvas {
	const width, height = 184, 56
	m, cone := px.NewModel(width, height), px.Poly(0, 20, -34, 4, 34, 4)
	m.Glow(px.Box(-88, -25, 88, 1), px.Lagoon[1:3], 99).Shade(func(_, y float64) float64 { return wrap(y+2*t, 2) - 1 }, 1)
	m.Glow(px.Path(0.6, 84, -26, 89, -26, 89, 2, 84, 2), px.Lagoon[5:6], 1).Glow(px.Path(0.6, -84, -26, -89, -26, -89, 2, -84, 2), px.Lagoon[5:6], 1)
	m.Glow(func(x, y float64) float64 { return max(cone(x, y), wrap(y+2*t, 2)-1) }, px.Lagoon[3:6], 6)
	m.Add(px.Poly(-9, 19, 9, 19, 4, 26, -4, 26), px.Steel[:4], 2).Glow(px.Oval(0, 19, 4, 1.6), px.Lagoon[5:], 1)
	text, glyphs := px.NewCanvas(width, height), Font().Glyphs
	for row, line := range lines {
		x := width
		for _, r := range line {
			x -= len(glyphs[r][0]) + 1
		}
		x /= 2
		for _, r := range line {
			for dy, dots := range glyphs[r] {
				for dx, dot := range dots {
					if dot == '#' {
						text.Set(x+dx, 6+12*row+dy, []px.Color{px.White, px.Lagoon[7]}[row])
					}
				}
			}
			x += len(glyphs[r][0]) + 1
		}
	}
	return m.Bare().Stamp(text.Outlined(px.Ink), width/2, height/2)
}
