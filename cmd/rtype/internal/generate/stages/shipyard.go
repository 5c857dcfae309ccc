package stages

import (
	"slices"

	"github.com/sortie/sortie/cmd/rtype/internal/generate/art"
)

// The shipyard's length, and where its roofed dock begins and ends.
const (
	yardLength = 420
	dockStart  = 155
	dockEnd    = dockStart + len(dockBays)*art.BaySize
)

var dockBays = [...]int{
	art.WindowBay, art.PumpBay, art.WindowBay, art.WindowBay, art.PumpBay, art.FurnaceBay,
	art.FurnaceBay, art.PumpBay, art.WindowBay, art.PumpBay, art.WindowBay,
}

func skimmers(x, y float64, flip bool) Wave {
	return Wave{Prefab: "skimmer", X: x, Y: y, Count: 6, Gap: 13, Flip: flip}
}

// swifts fly in file along a path, or with none, along their prefab's hairpin.
func swifts(x, y float64, flip bool, path ...float64) Wave {
	return Wave{Prefab: "swift", X: x, Y: y, Count: 6, Gap: 11, Flip: flip, Path: path}
}

// cargo is a row of containers, as many as one full beam goes through.
func cargo(x, y float64) Wave { return Wave{Prefab: "cargo", X: x, Y: y, Count: 4, Gap: 30} }

// stack is containers that stand in the way, one above another.
func stack(x, y float64) Wave { return lone("stack", x, y) }

// A turret's base is 12 pixels from its middle.
func floorTurret(x, height float64) Wave { return lone("turret", x, rows-height-0.75) }

func ceilingTurret(x, height float64) Wave {
	return Wave{Prefab: "turret", X: x, Y: height + 0.75, Flip: true}
}

func strider(x, height float64) Wave { return lone("strider", x, rows-height-1.2) }

func ceilingStrider(x, height float64) Wave {
	return Wave{Prefab: "strider", X: x, Y: height + 1.2, Flip: true}
}

var yardBlocks = blocks{
	// The open deck.
	floor(76, 292, 1), floor(82, 14, 2), floor(86, 6, 3), floor(104, 6, 3), floor(128, 16, 2), floor(134, 5, 5),
	// The dock.
	ceiling(dockStart-2, dockEnd-dockStart+4, 1), ceiling(151, 6, 4), floor(151, 6, 4), ceiling(157, 11, 2), ceiling(174, 6, 6),
	floor(182, 18, 2), floor(190, 6, 6), ceiling(198, 12, 2), {204, 7, 9, 2}, floor(228, 5, 3), ceiling(228, 5, 3),
	// The chute.
	floor(268, 5, 3), ceiling(268, 5, 3), floor(284, 7, 5), floor(286, 3, 7), ceiling(298, 7, 5), ceiling(300, 3, 7),
	floor(312, 7, 5), floor(314, 3, 7), ceiling(328, 6, 4), floor(328, 6, 4),
	// The slipway.
	floor(338, 14, 2), floor(343, 4, 4), floor(358, 8, 3),
}

// yardScenery returns the tile behind a cell: the dock's wall, or outside it, railings and masts.
func yardScenery(x, y int) int {
	const fixtures = 1 + art.Fixtures*art.TileEdges
	switch mast := x%23 == 8 && yardBlocks.solid(x, rows-1); {
	case yardBlocks.solid(x, y):
	case x >= dockStart && x < dockEnd:
		bay := dockBays[(x-dockStart)/art.BaySize]
		return fixtures + (1+bay*art.BaySize+y)*art.TileEdges + (x-dockStart)%art.BaySize
	case mast && y == 8:
		return fixtures + art.Beacon
	case mast && y > 8:
		return fixtures + art.Mast
	case yardBlocks.solid(x, y+1) && y > 8 && x/5%3 != 0:
		return fixtures + art.Rail
	}
	return 0
}

func yardGround() Ground {
	ground := yardBlocks.ground(yardLength)
	scenery := Tiles{Name: "scenery"}
	for i := range rows * yardLength {
		scenery.Cells = append(scenery.Cells, yardScenery(i%yardLength, i/yardLength))
	}
	ground.Layers = append([]Tiles{scenery}, ground.Layers...)
	return ground
}

// shipyard teaches the ship: rows of cargo are for the beam, and a welder's needles for the pod to stop.
func shipyard() Stage {
	return Stage{
		Title: "The Breakers' Yard", Music: "music/stage1.opus", Length: yardLength,
		Ambient: "#d4d6e6",
		Sky: []Backdrop{
			{Picture: "nebula", Parallax: 0.04},
			{Picture: "stars-near", Parallax: 0.12},
			{Picture: "planet", Parallax: 0.05, X: 250, Y: 14, Once: true},
			{Picture: "rubble", Parallax: 0.2},
			{Picture: "derelict", Parallax: 0.3, X: 720, Y: 36, Once: true},
			{Picture: "gate-ring", Parallax: 0.4, X: 2650, Once: true},
			{Picture: "shipyard", Parallax: 0.5, Y: 146},
		},
		Ground: yardGround(),
		Marks: []Mark{
			{Name: "checkpoint", X: 112}, {Name: "checkpoint", X: 215}, {Name: "stop", X: 236}, {Name: "checkpoint", X: 246},
			{Name: "speed", X: 266, Speed: 1.75}, {Name: "speed", X: 318, Speed: 1}, {Name: "checkpoint", X: 368},
		},
		Waves: slices.Concat(
			// Open space: nothing fires until the ship has a pod.
			[]Wave{
				skimmers(36, 8, false), swifts(44, 3, false), lone("carrier-wave", 50, 8), swifts(54, 13, true),
				lone("sign-beam", 56, 2.5), cargo(62, 7), cargo(69, 11), lone("wedge", 78, 8), lone("carrier-speed", 80, 5), lone("sign-pod", 81, 2.5), lone("welder", 89, 7),
			},
			// The deck: turrets, then striders, then a gunship that is worth a beam.
			[]Wave{
				floorTurret(89, 3), skimmers(95, 5, false), strider(101, 1), floorTurret(107, 3), lone("urchin", 108, 4),
				swifts(112, 2, false, -9, 2, -15, 8, -20, 4, -16, 0.5, -12, 4, -20, 8, -36, 7), strider(120, 1), strider(124, 1),
				lone("bulwark", 126, 6), floorTurret(136.5, 5), lone("wedge", 138, 5),
				lone("carrier-crawler", 145, 8), lone("carrier-missile", 149, 7),
			},
			// The dock: the same from above as well, and less room.
			[]Wave{
				floorTurret(153, 4), cargo(156, 8), ceilingTurret(162, 2), strider(166, 1), skimmers(168, 9, true), ceilingStrider(172, 1),
				ceilingTurret(177, 6), lone("welder", 164, 9), floorTurret(185, 2), swifts(188, 4, false, -8, 0.5, -14, 4, -22, 5, -36, 2),
				floorTurret(193, 6), lone("urchin", 198, 5), ceilingStrider(205, 2), lone("strider", 210, 5.8), strider(212, 1),
				skimmers(216, 12, true), lone("bulwark", 222, 8), floorTurret(230.5, 3), ceilingTurret(230.5, 3), swifts(234, 4, false), swifts(240, 12, true), skimmers(243, 6, false),
			},
			// The wheel of saws.
			[]Wave{lone("carrier-prism", 248, 6), lone("carrier-speed", 251, 10), lone("breaker", 265, 8)},
			// The chute: fast, with cargo in the way through.
			[]Wave{
				skimmers(272, 8, true), lone("carrier-wave", 279, 7), lone("carrier-guard", 282, 5), stack(287.5, 2.5), floorTurret(295, 1), stack(301.5, 9),
				ceilingTurret(308, 1), stack(315.5, 2.5), skimmers(330, 8, false),
			},
			// The slipway: the yard's last guard.
			[]Wave{
				lone("wedge", 336, 7), floorTurret(345, 4), lone("welder", 346, 4), strider(350, 2), swifts(352, 2, false), strider(356, 1),
				floorTurret(362, 3), lone("bulwark", 364, 4), lone("bulwark", 369, 10), lone("urchin", 376, 7),
				swifts(384, 3, false), swifts(384, 13, true), lone("wedge", 393, 8),
			},
			[]Wave{lone("carrier-wave", 401, 6), lone("carrier-speed", 404, 10), lone("warden", 419, 8)},
		),
	}
}
