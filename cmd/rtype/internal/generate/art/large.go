package art

import px "github.com/sortie/sortie/internal/media/pixel"

// LargeSheets is like [Sheets], for the few sprites that are so large that their pictures are kept as PNG.
func LargeSheets() map[string]px.Sheet {
	return map[string]px.Sheet{
		"signs":   signSheet(),
		"menace":  menaceSheet(),
		"warden":  {loop("idle", 4, 70, func(t float64) *px.Canvas { return wardenHull(t, true) }), loop("bare", 4, 70, func(t float64) *px.Canvas { return wardenHull(t, false) })},
		"mother":  {loop("idle", 6, 130, mother)},
		"jet":     {jetClip("idle", 26, 9), jetClip("warn", 44, 14), jetClip("strike", 168, 17)},
		"bridge":  bridgeSheet(),
		"crusher": {px.Still("idle", crusher(0)), {Name: "warn", Millis: 60, Frames: []*px.Canvas{crusher(1), crusher(0.4)}}, px.Still("strike", crusher(1))},
		"crown":   {px.Still("idle", crown(px.Fire)), px.Still("warn", crown(px.Orchid))},
		"halo":    {px.Still("idle", halo())},
		"corona":  {{Name: "idle", Millis: 70, Frames: px.Frames(6, corona)}},
		"lunge":   lungeSheet(),
	}
}
