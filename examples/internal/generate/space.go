package main

import "image"

func ship() *image.NRGBA {
	return outlined(mirrored(`
		..........w
		.........Sw
		.........Sw
		........sSw
		........snB
		........nbB
		.......snbB
		.......snbb
		.R.....sSnn
		.r....tsSSw
		.r...rtsSSw
		.S..rRtsSSw
		.S.rRStsSrR
		tSsSSStsSrR
		tSSSSstsSSw
		tSsstt.tsSS
		ts.....ttss
		.......aytt
		.......oY..
		........o..`))
}

func star() *image.NRGBA {
	return outlined(mirrored(`
		.....Y
		....yY
		....yY
		...yYw
		yyyYYw
		.ayyYY
		..ayyY
		..ayyy
		..yyya
		.ayaa.
		.aa...`))
}
