package stages

import (
	"slices"

	"github.com/sortie/sortie/cmd/rtype/internal/generate/art"
)

// rooted stands a prefab on the cave's floor, with its middle some tiles above it.
func rooted(prefab string, x, height float64) Wave {
	_, floor := art.CaveWalls(x)
	return lone(prefab, x, floor-height)
}

// hanging is [rooted], upside down from the roof.
func hanging(prefab string, x, height float64) Wave {
	roof, _ := art.CaveWalls(x)
	return Wave{Prefab: prefab, X: x, Y: roof + height, Flip: true}
}

func floorNest(x float64) Wave { return rooted("nest", x, 0.9) }

func roofNest(x float64) Wave { return hanging("nest", x, 0.9) }

func polyp(x float64) Wave { return rooted("polyp", x, -0.3) }

func fang(x float64) Wave { return hanging("fang", x, 0.9).upright() }

func (w Wave) upright() Wave {
	w.Flip = false
	return w
}

func medusae(x, y float64, count int) Wave {
	return Wave{Prefab: "medusa", X: x, Y: y, Count: count, Gap: 42}
}

// lampreys come from behind, after a warning.
func lampreys(x, y float64, count int) Wave {
	return Wave{Prefab: "ambush", X: x, Y: y, Count: count, Gap: 50, Behind: true}
}

// caveGround shows the walls in front of the ships, so that creatures grow out of them and burrow behind them.
func caveGround() Ground {
	mural := art.Cave()
	solid := slices.Clone(mural.Terrain)
	walls := slices.Clone(mural.Scenery)
	sample := solid[slices.IndexFunc(solid, func(tile int) bool { return tile != 0 })]
	for i, tile := range solid {
		if tile != 0 {
			solid[i] = sample
			walls[i] = tile
		}
	}
	return Ground{"cave", mural.Tiles.Width, mural.Tiles.Height, art.CaveCell, []Tiles{{Name: "terrain", Cells: solid, Hidden: true}, {Name: "walls", Cells: walls}}}
}

// cave is about what is behind the ship: nests that go on breeding once passed, and hunters that follow it in.
func cave() Stage {
	return Stage{
		Title: "The Brood Hollow", Music: "music/stage2.opus", Length: art.CaveLength, Speed: 0.8, Still: true,
		Ambient: "#909cb4", Echo: 0.3,
		Sky: []Backdrop{
			{Picture: "cave-depths", Parallax: 0.12},
			{Picture: "cave-ribs", Parallax: 0.35},
			{Picture: "cave-skull", Parallax: 0.45, X: 1240, Y: -4, Once: true},
			{Picture: "cave-growth", Parallax: 0.62},
			{Picture: "cave-eggs", Parallax: 0.75, X: 2460, Once: true},
		},
		Ground: caveGround(),
		Marks: []Mark{
			{Name: "checkpoint", X: 82}, {Name: "checkpoint", X: 148}, {Name: "stop", X: 166}, {Name: "checkpoint", X: 184},
			{Name: "speed", X: 238, Speed: 1.4}, {Name: "speed", X: 276, Speed: 0.8}, {Name: "checkpoint", X: 282},
		},
		Waves: slices.Concat(
			// The mouth: drifters, then a nest, a hopper and a polyp, each met alone.
			[]Wave{
				medusae(33, 7, 3), lone("carrier-prism", 38, 8), medusae(42, 10, 3), medusae(47, 5, 3), floorNest(55), medusae(52, 7, 3),
				lone("carrier-speed", 58, 7), rooted("hopper", 66, 1), medusae(66, 9, 4), roofNest(73), polyp(81),
				hanging("hopper", 84, 1), medusae(86, 6, 3), rooted("hopper", 91, 1), roofNest(95), floorNest(98), medusae(99, 10, 4),
			},
			// The gut: hunters from behind, and teeth that drop. At the fork, nests line both ways.
			[]Wave{
				lone("sign-rear", 101, 7.5), lampreys(108, 9, 1), rooted("hopper", 110, 1), lone("carrier-crawler", 115, 10), lone("carrier-missile", 119, 9), fang(121), fang(124), fang(127),
				lampreys(124, 6, 2), polyp(125), medusae(132, 3.6, 3), lampreys(134, 10, 3), lone("nest", 136, 5.8), floorNest(140),
				hanging("hopper", 141, 1), lone("polyp", 142, 7.3), medusae(147, 12, 3), lampreys(150, 4, 2), roofNest(152),
				rooted("hopper", 156, 1), medusae(160, 8, 4), lampreys(164, 12, 2), medusae(169, 6, 3), rooted("hopper", 172, 1), hanging("hopper", 175, 1),
			},
			// The den.
			[]Wave{lone("carrier-wave", 181, 6), lone("carrier-speed", 184, 10), {Prefab: "serpent", X: 198, Y: 8, Delay: 30}},
			// The nursery: all of it at once, and the serpent's young.
			[]Wave{
				medusae(199, 6, 4), medusae(204, 10, 4), rooted("hopper", 208, 1), roofNest(211), lone("carrier-prism", 217, 8), lone("carrier-guard", 220, 10),
				floorNest(221), fang(225), fang(228), lampreys(226, 8, 3), polyp(232), roofNest(234), hanging("hopper", 238, 1), floorNest(240),
				{Prefab: "wyrm", X: 241, Y: 18, Path: []float64{-4, -9, -9, -12, -13, -8, -15, 0, -16, 12}},
				lampreys(244, 5, 2), lampreys(247, 11, 2), medusae(250, 10, 4),
				{Prefab: "wyrm", X: 258, Y: -2, Path: []float64{-3, 8, -8, 13, -14, 9, -17, 0, -18, -12}},
			},
			// The throat swallows: speed, and little to shoot.
			[]Wave{medusae(260, 6, 3), fang(268), medusae(276, 11, 4), rooted("hopper", 281, 1), medusae(286, 8, 3), lampreys(292, 8, 2), medusae(298, 6, 3), floorNest(302), roofNest(305), medusae(308, 9, 3)},
			[]Wave{lone("carrier-wave", 315, 6), lone("carrier-speed", 317, 10), lone("mother", 331, 8)},
		),
	}
}
