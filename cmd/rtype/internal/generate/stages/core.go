package stages

import (
	"slices"

	"github.com/sortie/sortie/cmd/rtype/internal/generate/art"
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

// ingots returns a column of ingots, downwards from y.
func ingots(x, y float64, count int) (stack []Wave) {
	for i := range count {
		stack = append(stack, lone("ingot", x, y+2*float64(i)))
	}
	return stack
}

func cinders(x, y float64) Wave {
	return Wave{Prefab: "cinder", X: x, Y: y, Count: 6, Gap: 12, Flip: y > 8}
}

// core is about timing. A hazard's clock starts as it nears the screen, so a row of them moves as a wave.
func core() Stage {
	m := art.Core()
	g := painted("core", m)
	saw := func(x float64) Wave { return g.standing("saw", x, 14) }
	seekers := func(x, y float64) Wave { return Wave{Prefab: "cinder-seeker", X: x, Y: y, Count: 4, Gap: 20} }
	// Hounds run down the one lane that is clear all the way, so the ship has to leave it.
	hound := func(x float64) Wave { return lone("hound-alert", x, 8.5) }
	below := func(x float64) Wave { return g.standing("turret", x, 12) }
	above := func(x float64) Wave { return g.hanging("turret", x, 12) }
	return Stage{
		Title: "The Ember Core", Music: "music/stage4.opus", Length: m.Width / art.TileSize, Still: true, Speed: 1.1,
		Ambient: "#b8acb8", Echo: 0.18,
		Sky:    []Backdrop{{Picture: "furnace", Parallax: 0.1}, {Picture: "wheelworks", Parallax: 0.28}, {Picture: "stanchions", Parallax: 0.55}},
		Ground: g,
		Marks: []Mark{
			{Name: "checkpoint", X: 138}, {Name: "checkpoint", X: 262}, {Name: "speed", X: 284, Speed: 3.4},
			{Name: "speed", X: 530, Speed: 1.1}, {Name: "checkpoint", X: 542}, {Name: "checkpoint", X: 609},
		},
		Waves: slices.Concat(
			// The presses: one that can be flown under, then jaws, then hammers that sweep the whole hall.
			[]Wave{cinders(33, 6), lone("carrier-wave", 36, 8), cinders(41, 10), ram("press", 46, false), lone("carrier-speed", 50, 9), ram("press", 54, true), saw(61)},
			jaws(65), []Wave{cinders(70, 8), above(71)}, jaws(77), []Wave{below(83), saw(86), above(96), lone("carrier-missile", 88, 5), lone("ingot", 92, 6), lone("ingot", 92, 10), seekers(97, 5)},
			[]Wave{ram("hammer", 103, false), above(108.5), saw(110), below(119), ram("hammer", 114, true), cinders(118, 8), ram("hammer", 124, false), seekers(129, 8), ram("hammer", 134, true), cinders(139, 6)},
			// The gates: a lens shows what a ray is, then two lanes open by turns, then one lane is walled up.
			[]Wave{lone("lens", 148, 8), below(152), cinders(155, 5), above(157), cinders(161, 11), lone("gate", 166, 4.5), lone("gate-late", 166, 11.5), lone("carrier-prism", 171, 8), lone("carrier-speed", 174, 4.5)},
			[]Wave{lone("gate-late", 182, 4.5), lone("gate", 182, 11.5), lone("gate", 192, 4.5), lone("gate-late", 192, 11.5), above(187), below(187), saw(200)},
			[]Wave{{Prefab: "cinder-seeker", X: 198, Y: 4.5, Count: 3, Gap: 20}, lone("gate", 207, 11.5), lone("gate", 216, 4.5), lone("carrier-guard", 214, 4.5)},
			ingots(207, 3.25, 2), ingots(216, 10.75, 2),
			[]Wave{lone("tall-gate", 228, 8), lone("lens", 230, 5), lone("tall-gate", 238, 8), above(233), below(242), saw(244), seekers(251, 8), lone("tall-gate", 247, 8)}, ingots(257, 4, 5),
			[]Wave{cinders(268, 5), cinders(274, 11), lone("lens", 282, 8), lone("carrier-crawler", 295, 8), lone("carrier-speed", 298, 7)},
			// The chute, at three times the speed: bends, then hounds from behind, then a slalom with both.
			[]Wave{above(306), below(308), lone("ingot", 316, 5), lone("ingot", 316, 11), below(326), lone("ingot", 338, 8), lone("ingot", 341, 14), hound(345), lone("ingot", 368, 3), lone("ingot", 372, 9), hound(384)},
			[]Wave{lone("ingot", 396, 14), below(410), above(414), hound(420), lone("ingot", 430, 5), lone("ingot", 432, 12), lone("ingot", 438, 8), hound(450), lone("carrier-missile", 462, 8)},
			[]Wave{lone("ingot", 461, 13), lone("ingot", 482, 5), hound(486), lone("ingot", 496, 14), hound(520), lone("ingot", 520, 3), cinders(540, 8), cinders(548, 5)},
			// The last hall mixes all that came before.
			[]Wave{lone("lens", 556, 8), saw(562), lone("tall-gate", 572, 8), lone("carrier-wave", 575, 8), lone("carrier-speed", 578, 6)}, jaws(582),
			[]Wave{saw(588), lone("tall-gate", 591, 8), seekers(595, 8), ram("hammer", 600, false)}, ingots(606, 4, 5),
			[]Wave{cinders(618, 5), cinders(624, 11), lone("carrier-wave", 642, 7), lone("carrier-guard", 645, 10), lone("sovereign", 661, 9)},
		),
	}
}
