package art

import (
	"encoding/json"
	"image"
	"maps"
	"slices"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// The parts of Aseprite's JSON export that a sheet of slices needs.
type (
	skinFile struct {
		Frames []skinFrame `json:"frames"`
		Meta   struct {
			Image  string      `json:"image"`
			Slices []skinSlice `json:"slices"`
		} `json:"meta"`
	}
	skinFrame struct {
		Name string   `json:"filename"`
		Area skinArea `json:"frame"`
	}
	skinSlice struct {
		Name string    `json:"name"`
		Keys []skinKey `json:"keys"`
	}
	skinKey struct {
		Frame  int      `json:"frame"`
		Bounds skinArea `json:"bounds"`
		Center skinArea `json:"center,omitzero"`
	}
	skinArea struct {
		X int `json:"x"`
		Y int `json:"y"`
		W int `json:"w"`
		H int `json:"h"`
	}
)

// skinPart is a slice of the skin.
type skinPart struct {
	name    string
	picture *px.Canvas
	border  int // 0 for a part that does not stretch
}

// Skin returns the picture of the menus' parts, and its description, which refers to it as imageName.
func Skin(imageName string) (picture *px.Canvas, description []byte, err error) {
	const heart = ".kkk.kkk. k4w3k332k k4333332k k3333322k .k33322k. ..k322k.. ...k2k... ....k...."
	night := px.Ramp{0x1a1430, 0x241c40, 0x342a58, 0x4c407c, 0x7468a8}
	ember := px.Ramp{0x4a2420, 0x6a3224, 0x8a4624, gold[2], gold[4]}
	const button = "..kkk .k444 k4322 k4222 k3222"
	const slot = ".kkkk k4433 k4kkk k3k00 k3k01"
	parts := []skinPart{
		{"panel", box(night, ".kkkk.... kYYyokkkk kYRryyyyy kyroOkkkk koyO22222 .kyk21111 .kyk21111 .kyk21111 .kyk21111"), 8},
		{"button", box(night, button), 4},
		{"button_lit", box(ember, button), 4},
		{"slot", box(night, slot), 4},
		{"slot_lit", box(ember, slot), 4},
		{"track", box(night, ".kk k33 k30"), 2},
		{"fill", draw(fire, ".kkkk. k5555k k4444k k3333k k2222k .kkkk."), 2},
		{"heart_full", draw(red, heart), 0},
		{"heart_half", draw(night, ".kkk.kkk. kPwRk332k kPRRr222k kRRRr221k .kRRr21k. ..kRr1k.. ...krk... ....k...."), 0},
		{"heart_empty", draw(night, ".kkk.kkk. k433k332k k3222222k k3222221k .k22221k. ..k221k.. ...k1k... ....k...."), 0},
	}
	pictures := items()
	for _, name := range slices.Sorted(maps.Keys(pictures)) {
		parts = append(parts, skinPart{"icon_" + name, px.NewCanvas(14, 14).Stamp(pictures[name](0), 7, 7), 0})
	}
	var file skinFile
	var size image.Point
	picture = px.NewCanvas(512, 32)
	for _, part := range parts {
		key := skinKey{Bounds: skinArea{size.X, 0, part.picture.Width, part.picture.Height}}
		if border := part.border; border > 0 {
			key.Center = skinArea{border, border, key.Bounds.W - 2*border, key.Bounds.H - 2*border}
		}
		file.Meta.Slices = append(file.Meta.Slices, skinSlice{part.name, []skinKey{key}})
		picture.Paste(part.picture, size.X, 0)
		size = image.Pt(size.X+key.Bounds.W+1, max(size.Y, key.Bounds.H))
	}
	file.Meta.Image = imageName
	file.Frames = []skinFrame{{"skin", skinArea{W: size.X, H: size.Y}}}
	description, err = json.Marshal(file)
	return picture.Crop(0, 0, size.X, size.Y), description, err
}

// box returns a frame whose four quarters are reflections of the top left one.
func box(ramp px.Ramp, quarter string) *px.Canvas {
	corner := draw(ramp, quarter)
	width, height := 2*corner.Width, 2*corner.Height
	return px.NewCanvas(width, height).Fill(func(x, y int) px.Color { return corner.At(min(x, width-1-x), min(y, height-1-y)) })
}
