//go:build platforms

package platforms

import (
	"image"
	"image/color"

	"github.com/sortie/sortie/runtime"
)

// The game's picture, in its own pixels.
const screenWidth, screenHeight = 480, 270

// gamePicture returns the game's picture at its own size, from a capture in
// which it is centred in an area, and as large as fits there.
func gamePicture(capture image.Image, area image.Rectangle) *image.RGBA {
	scale := min(float64(area.Dx())/screenWidth, float64(area.Dy())/screenHeight)
	left := float64(area.Min.X) + (float64(area.Dx())-scale*screenWidth)/2
	top := float64(area.Min.Y) + (float64(area.Dy())-scale*screenHeight)/2
	picture := image.NewRGBA(image.Rect(0, 0, screenWidth, screenHeight))
	for y := range screenHeight {
		for x := range screenWidth {
			picture.Set(x, y, capture.At(int(left+scale*(float64(x)+0.5)), int(top+scale*(float64(y)+0.5))))
		}
	}
	return picture
}

// A landmark is a patch of one colour, by which a page of the game can be known.
type landmark struct {
	name  string
	area  image.Rectangle
	color runtime.Color
}

var (
	gold     = runtime.RGB(0xffe37a)
	pale     = runtime.RGB(0xcfdcea)
	bright   = runtime.RGB(0xfffbe0)
	focusRed = runtime.RGB(0x7d1a2c)
)

var (
	bestScore      = landmark{"the best score", image.Rect(8, 6, 36, 14), gold}
	optionsTabs    = landmark{"the options", image.Rect(428, 58, 440, 72), gold}
	volumeRow      = landmark{"the focus on the volume", image.Rect(390, 99, 398, 103), focusRed}
	volumeDigits   = landmark{"the volume", image.Rect(398, 100, 428, 109), bright}
	difficultyText = landmark{"the difficulties", image.Rect(185, 183, 205, 192), pale}
	briefingText   = landmark{"the briefing", image.Rect(25, 40, 47, 48), gold}
	soloConsole    = landmark{"the console", image.Rect(388, 260, 402, 268), gold}
	scoreDigits    = landmark{"the score", image.Rect(410, 258, 474, 270), pale}
	shipAtStart    = landmark{"the ship", image.Rect(56, 116, 90, 140), pale}
	shipAtLeft     = landmark{"the ship at the left edge", image.Rect(0, 116, 24, 140), pale}
	pauseMenu      = landmark{"the pause menu", image.Rect(285, 105, 305, 107), focusRed}
)

// The rows of the title's menu.
const (
	onePlayerRow = 0
	optionsRow   = 5
	titleRows    = 8
)

// titleFocus is the bar behind a row of the title's menu.
func titleFocus(row int) landmark {
	return landmark{"the title's menu", image.Rect(290, 127+14*row, 304, 132+14*row), focusRed}
}

// pixels returns the places in the landmark's area that have its colour, in a picture of the game's own size.
func (l landmark) pixels(picture image.Image) (places []image.Point) {
	const tolerance = 6
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= tolerance }
	for y := l.area.Min.Y; y < l.area.Max.Y; y++ {
		for x := l.area.Min.X; x < l.area.Max.X; x++ {
			c := color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA)
			if near(c.R, l.color.R) && near(c.G, l.color.G) && near(c.B, l.color.B) {
				places = append(places, image.Pt(x, y))
			}
		}
	}
	return places
}

// isIn reports whether a picture of the game's own size shows the landmark.
func (l landmark) isIn(picture image.Image) bool {
	const enough = 8
	return len(l.pixels(picture)) >= enough
}
