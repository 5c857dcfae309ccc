package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

func lantern() *px.Canvas { return draw(nil, ".oo. oyyo FWWF FWWF oOOO") }

// stance is one frame of a hero.
type stance struct {
	facing    facing
	stride    float64 // how far through two steps it is, from 0 to 1
	runs      bool
	crouch    int     // pixels by which the body is lower
	lunge     int     // pixels by which it leans the way that it faces
	swing     float64 // the sword's angle from that way
	swings    bool
	shutsEyes bool
}

var torso = views{`
	..bBBBBb..
	.23bbBB32.
	2334433t2.
	2333332t2.
	223332uyu.
	1222221t1.`, `
	..bBBBBb..
	.334bB332.
	3343tt3322
	3332tt2322
	233uyyu221
	1221tt1211`, `
	..bbbbbb..
	.33444332.
	3344yo3322
	334yYWo322
	2333oo3221
	1222212211`,
}

func heroSheets() map[string]px.Sheet {
	return map[string]px.Sheet{
		"hero1": outfit{cloak: red, hair: wood, hat: hood}.sheet(),
		"hero2": outfit{cloak: blue, hair: silk, hat: pointedHat}.sheet(),
		"hero3": outfit{cloak: green, hair: autumn[1:], hat: featheredCap}.sheet(),
		"hero4": outfit{cloak: yellow, hair: px.Ash, darkSkin: true, hat: crestedHelm}.sheet(),
	}
}

func (o outfit) sheet() (sheet px.Sheet) {
	for i, suffix := range []string{"", "_down", "_up"} {
		f := facing(i)
		attack := poses("attack"+suffix, 50, o.frame,
			stance{facing: f, swings: true, swing: -1.9, lunge: -1},
			stance{facing: f, swings: true, swing: -0.4, lunge: 2, crouch: 1},
			stance{facing: f, swings: true, swing: 0.8, lunge: 2, crouch: 1},
			stance{facing: f, swings: true, swing: 1.3, lunge: 1},
		)
		attack.Once = true
		sheet = append(sheet,
			loop("idle"+suffix, 4, 220, func(t float64) *px.Canvas { return o.frame(stance{facing: f, stride: t, crouch: int(2 * t)}) }),
			loop("run"+suffix, 6, 80, func(t float64) *px.Canvas {
				return o.frame(stance{facing: f, stride: t, runs: true, crouch: []int{-1, -1, 0}[round(6*t)%3]})
			}),
			attack,
		)
	}
	return append(sheet, once("roll", 4, 75, o.rolling), px.Still("down", o.fallen()))
}

func (o outfit) frame(s stance) *px.Canvas {
	aim := []float64{0, math.Pi / 2, -math.Pi / 2}[s.facing]
	x, y := s.lunge*round(math.Cos(aim)), s.crouch+s.lunge/2*round(math.Sin(aim))
	sway := 0.0
	if s.runs {
		sway = wave(s.stride)
	}
	body := o.body(s, x, y)

	light := newFigure()
	light.put(lantern(), x+[]int{7, 7, -7}[s.facing]+round(sway), y-2-round(math.Abs(sway)))

	handX, handY := float64(x)+[]float64{-3, -6, 6}[s.facing], float64(y)-5
	blade := sword(handX-sway, handY+sway/2, []float64{2.8, -2, -1.1}[s.facing]+0.2*sway, 8, iron)
	if s.swings {
		sin, cos := math.Sincos(aim + s.swing)
		blade = sword(float64(x)+6*cos, float64(y)-7+4*sin+8*min(sin, 0), aim+s.swing, 11, iron)
	}

	layers := []figure{body, light, blade}
	if s.facing == facingUp || s.swings && s.swing < -1 {
		layers = []figure{blade, light, body}
	}
	whole := newFigure()
	for _, layer := range layers {
		whole.over(layer)
	}
	return whole.finish(7)
}

// body returns the boots, cloak and head, the last two moved by x and y.
func (o outfit) body(s stance, x, y int) figure {
	f := newFigure()
	for _, side := range []float64{1, -1} {
		forward, lift := 0.0, 0.0
		if s.runs {
			forward = side * wave(s.stride)
			lift = 2 * max(side*wave(s.stride+0.25), 0)
		}
		footX, footY := 2*side, forward*1.4-lift/2
		if s.facing == facingRight {
			footX, footY = side*float64(2+max(s.lunge, 0)), -lift
		}
		if s.facing == facingRight && s.runs {
			footX = 4 * forward
		}
		f.fill(px.Rod(side*1.5+float64(x), -4, footX, footY-1, 1.1), iron[1])
		f.put(draw(nil, "tu. ttu"), round(footX), round(footY)+1)
	}
	flutter := wave(2 * s.stride)
	switch {
	case s.facing == facingRight && (s.runs || s.swings):
		tail := px.Poly(-1, -10, -6, -9+flutter/2, -11, -8-1.5*flutter, -9, -4-flutter, -2, -2).Move(float64(x), float64(y))
		f.fill(tail, o.cloak[1])
		f.fill(tail.Within(tail.Move(0, -2)), o.cloak[3])
	case s.runs:
		f.fill(px.Poly(-4, -9, 4, -9, 6.5+flutter, -3, -6.5+flutter, -3).Move(0, float64(y)), o.cloak[2])
	}
	f.put(draw(o.cloak, torso[s.facing]), x, min(y, 0)-3)
	if s.runs && s.facing == facingRight {
		x++
	}
	f.put(o.head(s.facing, s.shutsEyes), x, y-9)
	return f
}

func (o outfit) rolling(t float64) *px.Canvas {
	curled := draw(o.cloak, `
		....33444...
		..333444433.
		.23333333332
		.23332111122
		2233321sSkS.
		2223321sSSs.
		2222332bBB..
		122223332ss.
		.12222332tt.
		.1122222uttu
		..111111uuu.
		....111.....`)
	f := newFigure()
	f.put(outlined(turned(curled, 2*math.Pi*t)), 0, 2-round(3*math.Sin(math.Pi*t)))
	return f.finish(6)
}

func (o outfit) fallen() *px.Canvas {
	f := newFigure()
	f.Stamp(turned(o.body(stance{shutsEyes: true}, 0, 0).Outlined(ink), -math.Pi/2), f.Width/2+10, f.Height/2-4)
	f.put(outlined(draw(nil, ".OUUO. oOfuOO .OUUO.")), 8, 7)
	return f.finish(13)
}
