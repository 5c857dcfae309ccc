package main

import (
	"bytes"
	"encoding/binary"
	"image"
	"slices"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// puff is a soft white spot, for particles.
func puff() *image.NRGBA {
	return plot(16, 16, func(x, y int) runtime.Color {
		distance := min(geom.V(float32(x)-7.5, float32(y)-7.5).Len()/8, 1)
		return runtime.RGB(0xffffff).Fade((1 - distance*distance) * (1 - distance*distance))
	})
}

// foxSprite is the fox's part of the actors' sheet as an .aseprite file, with an event where each foot comes down.
func foxSprite() []byte {
	const layer, cel, tags, userData, rawPixels = 0x2004, 0x2005, 0x2018, 0x2020, 0
	picture, file := actorSheet()
	foxTags := file.Meta.Tags[:4]
	tagList := words(len(foxTags), 0, 0, 0, 0)
	for _, tag := range foxTags {
		tagList = slices.Concat(tagList, words(tag.From, tag.To), make([]byte, 13), counted(tag.Name))
	}
	chunks := [][]byte{sized(words(layer, 3, 0, 0, 0, 0, 0, 255, 0), counted("fox")), sized(words(tags), tagList)}
	count := foxTags[len(foxTags)-1].To + 1
	var frames []byte
	for _, frame := range file.Frames[:count] {
		pixels := paste(blank(frameSize, frameSize), picture, -frame.Frame["x"], -frame.Frame["y"]).Pix
		chunks = append(chunks, sized(words(cel, 0, 0, 0), []byte{255}, words(rawPixels), make([]byte, 7), words(frameSize, frameSize), pixels))
		if frame.Name == "run 1" || frame.Name == "run 3" {
			chunks = append(chunks, sized(words(userData, 1, 0), counted("step")))
		}
		frames = append(frames, sized(words(0xF1FA, len(chunks), frame.Duration, 0, len(chunks), 0), bytes.Join(chunks, nil))...)
		chunks = nil
	}
	return sized(words(0xA5E0, count, frameSize, frameSize, 32, 1), make([]byte, 112), frames)
}

func words(values ...int) (data []byte) {
	for _, value := range values {
		data = binary.LittleEndian.AppendUint16(data, uint16(value))
	}
	return data
}

// counted is a text after its length.
func counted(text string) []byte { return append(words(len(text)), text...) }

// sized joins parts, after four bytes that give the size of the whole.
func sized(parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	return append(binary.LittleEndian.AppendUint32(nil, uint32(4+len(body))), body...)
}
