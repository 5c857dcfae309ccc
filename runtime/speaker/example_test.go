package speaker_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"time"

	"github.com/sortie/sortie/runtime/speaker"
)

func ExampleOpen() {
	var tone []byte
	for i := range 48000 {
		sample := math.Float32bits(float32(0.2 * math.Sin(2*math.Pi*440*float64(i)/48000)))
		tone = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(tone, sample), sample)
	}
	playing := speaker.Open(bytes.NewReader(tone))
	defer playing.Close()
	time.Sleep(time.Second)
}
