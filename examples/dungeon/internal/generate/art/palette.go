package art

import px "github.com/sortie/sortie/internal/media/pixel"

// ink outlines everything.
const ink px.Color = 0x140e22

// shadow lies on the ground under things.
var shadow = px.Color(0x140e30).Faded(0.4)

// The stones of the rooms. They have fine steps, so that a floor can vary and still be calm.
var (
	slate     = px.Ramp{0x15132a, 0x23213c, 0x343250, 0x474564, 0x5a5978, 0x686888, 0x757595, 0x9596b1, 0xbebed0}
	greystone = px.Ramp{0x111a28, 0x1d2b3a, 0x2d404e, 0x405460, 0x536871, 0x60767d, 0x6d8388, 0x8ca2a2, 0xb6c6be}
	sandstone = px.Ramp{0x1f1522, 0x342532, 0x4c3b44, 0x635155, 0x786563, 0x86746e, 0x938179, 0xb4a292, 0xdacab0}
	bluestone = px.Ramp{0x11102a, 0x1e1d40, 0x2d2e56, 0x3c4168, 0x4c547c, 0x58628a, 0x657097, 0x8892b6, 0xb8bed8}
)

// Materials. Shadows lean towards violet, and highlights towards yellow.
var (
	wood    = px.Ramp{0x2a1620, 0x4a2a28, 0x744430, 0x9e683c, 0xc6924f, 0xe6bf78}
	gold    = px.Ramp{0x4a2420, 0x8a4c22, 0xc8862a, 0xf2bc3e, 0xffe680, 0xfffbe0}
	clay    = px.Ramp{0x381828, 0x662c34, 0x9a483a, 0xc66c48, 0xe69a62, 0xf8c890}
	plaster = px.Ramp{0x4c3c58, 0x7c6878, 0xb09a98, 0xdcc8ac, 0xf4e6c4, 0xfffbe0}
	skin    = px.Ramp{0x5c2c38, 0x9c5450, 0xd88c6c, 0xf4b88c, 0xffdcb4}
	iron    = px.Steel
	bone    = px.Bone
	fire    = px.Fire
)

// The land.
var (
	grass  = px.Ramp{0x12262e, 0x1a3c38, 0x28583f, 0x3a7544, 0x4e8e49, 0x62a24e, 0x8cbf5a, 0xc2dc78}
	needle = px.Ramp{0x0e1c2c, 0x14303c, 0x1c4a4a, 0x286854, 0x3e8a60, 0x6cb070, 0xa8d488}
	autumn = px.Ramp{0x30162a, 0x5c2430, 0x923a30, 0xc45c2e, 0xe68a38, 0xf6b84c, 0xffe488}
	earth  = px.Ramp{0x2e1e26, 0x50342e, 0x765038, 0x9a7048, 0xb48c58, 0xc49e66, 0xe0c48c}
	water  = px.Ramp{0x16245a, 0x1e4484, 0x26609e, 0x3080b4, 0x4ea8c8, 0x8cd4dc, 0xe0f8f0}
)

// The cloaks of the four heroes, which are also the dyes of everything else.
var (
	red    = px.Ramp{0x3a1028, 0x701a36, 0xb02a3c, 0xe44c46, 0xff9068}
	blue   = px.Ramp{0x161a4a, 0x24388e, 0x3062cc, 0x4c9af0, 0x98d8ff}
	green  = px.Ramp{0x10302c, 0x1c5c3c, 0x2e9444, 0x5cc850, 0xb8f078}
	yellow = px.Ramp{0x4c2820, 0x96561e, 0xd89420, 0xf8cc38, 0xfff49c}
)

// The moth and its brood. Magenta is kept for what hurts, so that danger reads at a glance.
var (
	gloam   = px.Ramp{0x1c1238, 0x34205c, 0x54348a, 0x7c52b4, 0xa87cd8, 0xd4b0f0, 0xf6e8ff}
	silk    = px.Ramp{0x4c4470, 0x7c74a0, 0xaca8c8, 0xdcd8ec, 0xfcf8ff}
	spirit  = px.Ramp{0x10304c, 0x16607c, 0x20a0a8, 0x50dcc8, 0xb0fce4, px.White}
	magenta = px.Orchid
)

// draw returns a picture that is written in letters. A digit is a step of the given ramp.
func draw(ramp px.Ramp, rows string) *px.Canvas {
	inks := px.Inks{
		'k': ink, 'w': px.White, '_': shadow,
		'B': bone[4], 'b': bone[3], 'n': bone[2], 'N': bone[1],
		'Y': gold[4], 'y': gold[3], 'o': gold[2], 'O': gold[1],
		'I': iron[5], 'i': iron[4], 'j': iron[3], 'J': iron[2], 'z': iron[1],
		'T': wood[4], 't': wood[3], 'u': wood[2], 'U': wood[1],
		'P': red[4], 'R': red[3], 'r': red[2], 'm': red[1],
		'L': grass[6], 'G': grass[5], 'g': grass[3], 'h': grass[2],
		'S': skin[4], 's': skin[3], 'x': skin[2], 'X': skin[1],
		'W': fire[6], 'F': fire[4], 'f': fire[3],
		'C': spirit[4], 'c': spirit[3], 'e': spirit[2],
		'V': magenta[3], 'v': magenta[2], 'q': magenta[1],
	}
	for i, color := range ramp {
		inks['0'+rune(i)] = color
	}
	return px.Drawing(inks, rows)
}
