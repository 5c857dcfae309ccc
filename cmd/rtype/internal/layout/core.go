package layout

import (
	"slices"

	"github.com/sortie/sortie/cmd/rtype/internal/art"
)

// A ram rests with its middle this far beyond the top or the bottom of the screen.
const ramRest = 1.5

func ram(prefab string, x float64, rising bool) Wave {
	if rising {
		return Wave{Prefab: prefab, X: x, Y: rows + ramRest, Flip: true}
	}
	return lone(prefab, x, -ramRest)
}

// jaws is two presses that meet in the middle.
func jaws(x float64) []Wave { return []Wave{ram("press", x, false), ram("press", x, true)} }

// ingots stacks them downwards from y.
func ingots(x, y float64, count int) (stack []Wave) {
	for i := range count {
		stack = append(stack, lone("ingot", x, y+2*float64(i)))
	}
	return stack
}

func cinders(x, y float64) Wave { return Wave{Prefab: "cinder", X: x, Y: y, Count: 6, Gap: 12, Flip: y > 8} }

// core is about timing. A hazard's clock starts as it nears the screen, so a row of them moves as a wave.
func core() Stage {
	m := art.Core()
	g := painted("core", m)
	saw := func(x float64) Wave { return g.standing("saw", x, 14) }
	seekers := func(x, y float64) Wave { return Wave{Prefab: "cinder-seeker", X: x, Y: y, Count: 4, Gap: 20} }
	hound := func(x, y float64) Wave { return lone("hound-alert", x, y) }
	return Stage{
		Title: "The Ember Core", Music: "music/stage4.flac", Length: m.Width / art.TileSize, Still: true, Speed: 1.1,
		Sky:    []Backdrop{{Picture: "furnace", Parallax: 0.1}, {Picture: "wheelworks", Parallax: 0.28}, {Picture: "stanchions", Parallax: 0.55}},
		Ground: g,
		Marks: []Mark{
			{Name: "checkpoint", X: 138}, {Name: "checkpoint", X: 262}, {Name: "speed", X: 284, Speed: 3.4},
			{Name: "speed", X: 530, Speed: 1.1}, {Name: "checkpoint", X: 542}, {Name: "checkpoint", X: 609},
		},
		Waves: slices.Concat(
			// The presses: one that can be flown under, then jaws, then hammers that sweep the whole hall.
			[]Wave{cinders(33, 6), lone("carrier-wave", 36, 8), cinders(41, 10), ram("press", 46, false), lone("carrier-speed", 50, 9), ram("press", 54, true), saw(61)},
			jaws(65), []Wave{cinders(70, 8)}, jaws(77), []Wave{saw(86), lone("carrier-missile", 88, 5), lone("ingot", 92, 6), lone("ingot", 92, 10), seekers(97, 5)},
			[]Wave{ram("hammer", 103, false), saw(110), ram("hammer", 114, true), cinders(118, 8), ram("hammer", 124, false), ram("hammer", 134, true)},
			// The gates: a lens shows what a ray is, then two lanes open by turns, then one lane is walled up.
			[]Wave{lone("lens", 148, 8), cinders(155, 5), lone("gate", 166, 4.5), lone("gate-late", 166, 11.5), lone("carrier-prism", 171, 8), lone("carrier-speed", 174, 4.5)},
			[]Wave{lone("gate-late", 182, 4.5), lone("gate", 182, 11.5), lone("gate", 192, 4.5), lone("gate-late", 192, 11.5), saw(200)},
			[]Wave{{Prefab: "cinder-seeker", X: 198, Y: 4.5, Count: 3, Gap: 20}, lone("gate", 207, 11.5), lone("gate", 216, 4.5), lone("carrier-guard", 214, 4.5)},
			ingots(207, 3.25, 2), ingots(216, 10.75, 2),
			[]Wave{lone("tall-gate", 228, 8), lone("lens", 230, 5), lone("tall-gate", 238, 8), saw(244), lone("tall-gate", 247, 8)}, ingots(257, 4, 5),
			[]Wave{cinders(268, 5), cinders(274, 11), lone("lens", 282, 8), lone("carrier-crawler", 295, 8), lone("carrier-speed", 298, 7)},
			// The chute, at three times the speed: bends, then hounds from behind, then a slalom with both.
			[]Wave{lone("ingot", 316, 5), lone("ingot", 316, 11), lone("ingot", 338, 8), hound(345, 9), lone("ingot", 368, 3), lone("ingot", 372, 9), hound(384, 8.5)},
			[]Wave{lone("ingot", 396, 14), hound(420, 8), lone("ingot", 433, 6), lone("ingot", 433, 10), hound(440, 4.5), hound(444, 11.5), lone("carrier-missile", 462, 8)},
			[]Wave{lone("ingot", 461, 13), lone("ingot", 482, 5), hound(490, 8), lone("ingot", 496, 14), hound(512, 8.5), lone("ingot", 520, 3), cinders(540, 8)},
			// The last hall mixes all that came before.
			[]Wave{lone("lens", 556, 8), lone("tall-gate", 572, 8), lone("carrier-wave", 575, 8), lone("carrier-speed", 578, 6)}, jaws(582),
			[]Wave{saw(588), lone("tall-gate", 591, 8), seekers(595, 8), ram("hammer", 600, false)}, ingots(606, 4, 5),
			[]Wave{cinders(618, 5), cinders(624, 11), lone("carrier-wave", 642, 7), lone("carrier-guard", 645, 10), lone("sovereign", 661, 9)},
		),
	}
}
