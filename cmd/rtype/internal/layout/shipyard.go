package layout

func skimmers(x, y float64, flip bool) Wave {
	return Wave{Prefab: "skimmer", X: x, Y: y, Count: 6, Gap: 13, Flip: flip}
}

// A turret's base is 12 pixels from its middle.
func floorTurret(x, height float64) Wave { return lone("turret", x, rows-height-0.75) }

func ceilingTurret(x, height float64) Wave {
	return Wave{Prefab: "turret", X: x, Y: height + 0.75, Flip: true}
}

// shipyard opens in clear space, where each enemy is met alone. It then runs
// over a deck, through a dock with a roof, and out to the Warden.
func shipyard() Stage {
	return Stage{
		Title: "The Breakers' Yard", Music: "music/stage1.flac", Length: 300,
		Sky: []Backdrop{
			{Picture: "nebula", Parallax: 0.04},
			{Picture: "stars-far", Parallax: 0.1},
			{Picture: "stars-near", Parallax: 0.2},
			{Picture: "planet", Parallax: 0.05, X: 250, Y: 14, Once: true},
			{Picture: "rubble", Parallax: 0.25},
			{Picture: "shipyard", Parallax: 0.5, Y: 146},
		},
		Ground: blocks{
			floor(72, 192, 1), floor(78, 14, 2), floor(82, 6, 3), floor(100, 8, 3), floor(116, 22, 2), floor(122, 5, 5),
			floor(146, 10, 3), floor(166, 30, 2), floor(174, 7, 6), floor(204, 12, 4), floor(226, 26, 2), floor(232, 8, 4),
			ceiling(132, 124, 1), ceiling(138, 16, 2), ceiling(158, 6, 5), ceiling(184, 14, 2), ceiling(190, 5, 6),
			ceiling(204, 12, 3), ceiling(222, 24, 2), ceiling(232, 8, 4),
		}.ground(300),
		Waves: []Wave{
			skimmers(38, 8, false), skimmers(48, 4, false), skimmers(56, 12, true),
			lone("urchin", 64, 5), lone("urchin", 66, 11), skimmers(72, 8, true),
			lone("bulwark", 82, 6), floorTurret(85, 3), skimmers(92, 4, false), skimmers(94, 9, true),
			floorTurret(102, 3), floorTurret(106, 3), lone("urchin", 108, 3), lone("urchin", 111, 7),
			skimmers(118, 5, false), floorTurret(124.5, 5), lone("bulwark", 132, 7), skimmers(138, 5, true),
			ceilingTurret(142, 2), floorTurret(151, 3), skimmers(150, 8, false), ceilingTurret(161, 5),
			lone("urchin", 162, 8), floorTurret(169, 2), floorTurret(177.5, 6), skimmers(178, 6, false),
			ceilingTurret(187, 2), lone("urchin", 199, 9), lone("bulwark", 208, 7.5), ceilingTurret(210, 3),
			floorTurret(213, 4), skimmers(218, 7, true), skimmers(226, 8, false), floorTurret(229, 2),
			ceilingTurret(229, 2), lone("urchin", 242, 6), lone("urchin", 244, 10),
			lone("bulwark", 254, 4.5), lone("bulwark", 257, 11), skimmers(264, 4, false), skimmers(264, 12, true),
			lone("warden", 299, 8),
		},
	}
}
