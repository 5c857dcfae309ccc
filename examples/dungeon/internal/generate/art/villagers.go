package art

import px "github.com/sortie/sortie/internal/media/pixel"

func elder(t float64) *px.Canvas {
	body := newFigure()
	body.put(draw(gloam, `
		...1222221...
		..123333321..
		.23BBBBBBb32.
		.23bBByBbb32.
		2334bBBbb332s
		23344bbb3322s
		2334333333221
		2333333233221
		2333233232221
		2232232222211
		1ooyyyyyoooO1
		...uu..uu....`), 0, 1)
	body.put(draw(silk, `
		..344.......
		.34443......
		.2332o......
		..2344443...
		.234444443..
		.2344334443.
		.233sSSSS33.
		.22sS44S44S.
		.22xSkSSSkS.
		.12xsSSsSSs.
		..1xssXXsx..
		....xxxxx...`), 1, -8+int(2*t))
	staff := newFigure()
	staff.put(draw(nil, ".ttt. t...t t...o tu... .t... .t... .u... .t... .t... .t... .t... .u... sS... xs... .t... .t... .u... .t... .t... .t... .t... .u... .u..."), 10, 1)
	staff.put(draw(nil, "oyo FWF oOo"), 13+round(0.6*wave(t)), -16)
	whole := newFigure()
	whole.over(body)
	whole.over(staff)
	return whole.finish(8)
}

func child(t float64) *px.Canvas {
	hop := []int{0, 0, 1, 0, -2, -1}[round(6*t)]
	f := newFigure()
	f.put(draw(spirit, `
		..3BB3..
		s33BB32s
		.23BB22.
		23BBBb21
		..s..x..
		..u..u..`), 0, min(hop, 0)+1)
	f.put(draw(yellow, `
		....34443.....
		.3.3444443..3.
		33R34443433R33
		32.3s3SS3s3.32
		2..2SkSSkS2..2
		...2SkSSkS2...
		....PsSSsP....
		.....xssx.....`), 0, hop-5)
	return figure{f.Outlined(ink)}.finish(5)
}
