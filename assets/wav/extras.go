package wav

import (
	"encoding/binary"

	"github.com/sortie/sortie/assets/pcm"
)

// findExtra returns the body of a chunk that a file can do without, or nil. Damage
// to the chunks that follow the sound only ends the search.
func findExtra(data []byte, id string) []byte {
	for rest := data[12:]; startsChunk(rest); {
		size := int(binary.LittleEndian.Uint32(rest[4:]))
		if string(rest[:4]) == id {
			return rest[8 : 8+size]
		}
		rest = rest[8+size:]
		if size%2 == 1 && len(rest) > 0 && !startsChunk(rest) {
			rest = rest[1:]
		}
	}
	return nil
}

// findLoop returns the first loop of the sampler chunk, which holds its last frame and not the one after.
func findLoop(data []byte) pcm.Loop {
	const loopCountAt, firstLoopAt, loopSize = 28, 36, 24
	le := binary.LittleEndian
	sampler := findExtra(data, "smpl")
	if len(sampler) < firstLoopAt+loopSize || le.Uint32(sampler[loopCountAt:]) == 0 {
		return pcm.Loop{}
	}
	loop := sampler[firstLoopAt:]
	return pcm.Loop{Start: int64(le.Uint32(loop[8:])), End: int64(le.Uint32(loop[12:])) + 1}
}
