package stages

import "github.com/sortie/sortie/cmd/rtype/internal/generate/art"

// warship is one ship from stern to prow. Each part of it brings a new weapon, alone at
// first and then with the others, and each ends with a breath and a checkpoint.
func warship() Stage {
	m := art.Warship()
	g := painted("warship", m)
	flight := func(prefab string, x, y float64, count int) Wave {
		return Wave{Prefab: prefab, X: x, Y: y, Count: count, Gap: 19, Flip: (y > 8) == (prefab == "kestrel")}
	}
	flak := func(x float64) Wave { return g.hanging("flak", x, 12) }
	rotor := func(x float64) Wave {
		return lone("rotor", x, g.hanging("", x, 22).Y)
	}
	silo := func(x float64) Wave { return g.standing("silo", x, 17) }
	battery := func(x float64) Wave {
		return lone("battery", x-1, g.standing("", x+1, 25).Y)
	}
	tankette := func(x float64) Wave { return g.standing("tankette", x, 13) }
	return Stage{
		Title: "The Dreadnought", Music: "music/stage3.opus", Still: true, Length: m.Width / art.TileSize,
		Sky: []Backdrop{
			{Picture: "day-sky", Parallax: 0.012},
			{Picture: "fleet", Parallax: 0.22, X: -90, Y: 20, Once: true},
			{Picture: "clouds-far", Parallax: 0.1, Y: 158},
			{Picture: "clouds-middle", Parallax: 0.3, Y: 160},
			{Picture: "clouds-near", Parallax: 0.7, Y: 180},
		},
		Ground: g,
		Marks: []Mark{
			{Name: "speed", X: 49, Speed: 0.5}, {Name: "stop", X: 51}, {Name: "speed", X: 51, Speed: 0.9},
			{Name: "checkpoint", X: 96}, {Name: "checkpoint", X: 168}, {Name: "checkpoint", X: 251},
			{Name: "speed", X: 344, Speed: 1.3}, {Name: "checkpoint", X: 373}, {Name: "speed", X: 373, Speed: 2},
		},
		Waves: []Wave{
			// The escort, in open sky.
			lone("kestrel-vee", 34, 7), lone("carrier-wave", 38, 8), flight("kestrel", 43, 3, 5), flight("kestrel", 50, 13, 5),
			lone("aerostat", 56, 5), lone("carrier-speed", 58, 10), flight("kestrel-ace", 62, 10, 3),
			// The screen stops until the engines are out.
			lone("thruster", 66.5, 2.25), lone("thruster-late", 66.5, 5.75), lone("thruster", 66.5, 9.25),
			{Prefab: "kestrel-level", X: 83, Y: 13.5, Count: 4, Gap: 19, Delay: 100},
			// Under the keel: flak, then rotors, then both among balloons.
			lone("carrier-missile", 88, 13), lone("aerostat", 94, 13), flight("kestrel-level", 97, 14.5, 4), lone("aerostat", 101, 10), flak(105), flight("kestrel-level", 106, 13, 5), flak(109), lone("kestrel-vee", 113, 12),
			flak(119), lone("carrier-prism", 129, 11), rotor(129.5), lone("carrier-speed", 133, 13), rotor(135.5),
			lone("aerostat", 139, 13), flight("kestrel-level", 146, 12, 4), flak(149), rotor(155), lone("aerostat", 153, 11), lone("aerostat", 157, 14),
			flak(162), flak(166), lone("kestrel-vee", 167, 10.5), rotor(172), flight("kestrel-level", 176, 10, 4),
			// The hangar: launching bays and patrols, between blast doors.
			g.standing("tender", 189, 21), tankette(196), flak(194),
			lone("carrier-crawler", 202, 6), lone("carrier-speed", 205, 7), tankette(208), g.standing("tender", 212, 21), g.standing("flak", 221, 12),
			flight("kestrel-level", 222, 7, 4), g.hanging("tender", 226, 21), tankette(229), lone("carrier-guard", 232, 6), flak(238),
			g.standing("tender", 241, 21), tankette(248), flight("kestrel-level", 250, 7.5, 4),
			// The deck: the main armament, rockets, and then everything at once.
			lone("kestrel-vee", 260, 10), battery(267), silo(276), flight("kestrel", 277, 1.5, 5),
			lone("carrier-wave", 284, 6), lone("carrier-missile", 287, 4), battery(288), g.standing("flak", 299, 12), lone("aerostat", 298, 2.5),
			silo(307), silo(311), flight("kestrel-level", 310, 4, 4), g.standing("flak", 317, 12), battery(323), lone("carrier-guard", 326, 3),
			tankette(334), silo(338), lone("kestrel-vee", 338, 4), battery(342), lone("aerostat", 346, 3), lone("aerostat", 349, 7),
			flight("kestrel", 354, 2, 6), flight("kestrel-level", 364, 4, 4), flight("kestrel-level", 371, 2, 4), lone("kestrel-vee", 378, 4),
			// Past the prow the bridge is waiting, and the fight races on over the clouds.
			flight("kestrel-ace", 392, 10, 3), lone("carrier-wave", 406, 7), lone("carrier-speed", 409, 10), lone("bridge", 452, 8),
		},
	}
}
