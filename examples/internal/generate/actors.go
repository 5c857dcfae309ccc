package main

import (
	"fmt"
	"image"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// Every actor is drawn in a square frame, standing on the line at floor.
const frameSize, floor = 24, 20

// standing puts an outlined picture in the middle of a frame, on the floor.
func standing(p *image.NRGBA) *image.NRGBA {
	p = outlined(p)
	return paste(blank(frameSize, frameSize), p, (frameSize-p.Rect.Dx())/2, floor+1-p.Rect.Dy())
}

// fox draws the hero with its body and tail raised, and each foot at an offset.
func fox(rise, tailRise int, back, front image.Point) *image.NRGBA {
	p := blank(22, 19)
	paste(p, drawing("ww.... wwO... cOOo.. .OOooo .uoooo ..uuu."), 1, 10-tailRise)
	paste(p, drawing("uu. ff. fff"), 8+back.X, 16+back.Y)
	paste(p, drawing("oo. ee. eee"), 12+front.X, 16+front.Y)
	paste(p, drawing(`
		.e......e....
		.Oe....Oe....
		.Oco..Oco....
		.OOOOOOOOo...
		OOOOOOOOOOo..
		OOOOOkOOOko..
		oOOOOkOOOkww.
		wooowwwwwwwwk
		.wwwwwwwwwcc.
		nbbbbBBbbn...
		bnnnbbbnn....
		n.oOOwwwo....
		..ooOwwcu....
		..uooccuu....`), 6, 3-rise)
	return standing(p)
}

func beetle(step int) *image.NRGBA {
	p := blank(16, 12)
	paste(p, drawing([]string{".t...t...t.. t...t...t...", ".t...t...t.. ..t...t...t."}[step]), 1, 10)
	return standing(paste(p, drawing(`
		....pppp........
		..ppPPwPpp....c.
		.pPPPPPPqpp...c.
		.pPqqPPpqqpp.cc.
		ppPqqppppppqttc.
		pppppppqqpqtwwtt
		qpqqpppqqpqtwktt
		qqqqqppppqqttttt
		.qqqqqqqqqq.ttt.`), 0, 1+step))
}

// coin draws a spinning coin, at the moment when it has the given width.
func coin(width float32) *image.NRGBA {
	return paste(blank(frameSize, frameSize), outlined(plot(10, 10, func(x, y int) runtime.Color {
		v := geom.V((float32(x)-4.5)/(width/2), (float32(y)-4.5)/5)
		switch {
		case v.Len() > 1:
			return runtime.Color{}
		case v.Len() > 0.7 && v.X+v.Y < -0.2:
			return ink('Y')
		case v.Len() > 0.7, geom.Abs(v.X) < 0.2 && geom.Abs(v.Y) < 0.4:
			return ink('a')
		}
		return ink('y')
	})), 6, 6)
}

func toadstool() *image.NRGBA {
	return standing(mirrored("....rrRR ..rrRwwR .rwrRwwR rwwrrRRr rrrrrrrw mmrrwrrr .mmmmmmm .....dcc .....cww .....cww ....ccww"))
}

// banner draws cloth that waves from a pole at the middle of the frame.
func banner(phase float32) *image.NRGBA {
	return paste(blank(frameSize, frameSize), outlined(plot(10, 12, func(x, y int) runtime.Color {
		sin, cos := geom.Sincos(float32(x)*0.7 - phase*geom.Turn)
		switch across := geom.Abs(float32(y) - 5.5 - sin*float32(x)/7); {
		case across > 5-float32(x)*0.35:
			return runtime.Color{}
		case across < 1.2:
			return ink('w')
		case cos > 0:
			return ink('R')
		}
		return ink('r')
	})), 12, 5)
}

// sheet is what Aseprite exports as an array.
type sheet struct {
	Frames []sheetFrame `json:"frames"`
	Meta   struct {
		Image string     `json:"image"`
		Tags  []sheetTag `json:"frameTags"`
	} `json:"meta"`
}

type sheetFrame struct {
	Name     string         `json:"filename"`
	Frame    map[string]int `json:"frame"`
	Duration int            `json:"duration"`
}

type sheetTag struct {
	Name      string `json:"name"`
	From      int    `json:"from"`
	To        int    `json:"to"`
	Direction string `json:"direction"`
}

// actorSheet draws the sprite sheet, with a row for each animation.
func actorSheet() (*image.NRGBA, sheet) {
	picture := blank(4*frameSize, 8*frameSize)
	file := sheet{}
	pt := image.Pt
	file.Meta.Image = "actors.png"
	add := func(tag string, milliseconds int, frames ...*image.NRGBA) {
		y := len(file.Meta.Tags) * frameSize
		first := len(file.Frames)
		file.Meta.Tags = append(file.Meta.Tags, sheetTag{tag, first, first + len(frames) - 1, "forward"})
		for i, frame := range frames {
			paste(picture, frame, i*frameSize, y)
			area := map[string]int{"x": i * frameSize, "y": y, "w": frameSize, "h": frameSize}
			file.Frames = append(file.Frames, sheetFrame{fmt.Sprint(tag, " ", i), area, milliseconds})
		}
	}
	add("idle", 400, fox(0, 0, pt(0, 0), pt(0, 0)), fox(-1, 1, pt(0, 0), pt(0, 0)))
	add("run", 80, fox(1, 2, pt(-2, -1), pt(2, -1)), fox(0, 1, pt(1, 0), pt(-1, -1)), fox(1, 0, pt(5, -1), pt(-5, -1)), fox(0, 1, pt(2, -1), pt(-2, 0)))
	add("jump", 100, fox(1, -2, pt(-1, 0), pt(2, -2)))
	add("fall", 100, fox(1, 4, pt(-1, -1), pt(1, 0)))
	add("beetle", 160, beetle(0), beetle(1))
	add("coin", 110, coin(10), coin(7), coin(2.5), coin(7))
	add("spring", 100, toadstool())
	add("flag", 120, banner(0), banner(0.25), banner(0.5), banner(0.75))
	return picture, file
}
