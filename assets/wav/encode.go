package wav

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"

	"github.com/sortie/sortie/assets/pcm"
)

// Encode writes interleaved samples as a 16-bit file. Those beyond -1 to 1 are clipped.
func Encode(w io.Writer, samples []float32, rate, channels int) error {
	const headerSize, maxSamples = 44, 1e9
	if _, err := pcm.FromSamples(samples, rate, channels); err != nil {
		return fmt.Errorf("wav: %w", err)
	}
	if len(samples) > maxSamples {
		return fmt.Errorf("wav: %d samples are over the limit of %d", len(samples), int(maxSamples))
	}
	le, size := binary.LittleEndian, 2*len(samples)
	b := make([]byte, 0, headerSize+size)
	b = le.AppendUint32(append(b, "RIFF"...), uint32(headerSize-8+size))
	b = le.AppendUint32(append(b, "WAVEfmt "...), 16)
	b = le.AppendUint16(b, codeInteger)
	b = le.AppendUint16(b, uint16(channels))
	b = le.AppendUint32(b, uint32(rate))
	b = le.AppendUint32(b, uint32(rate*channels*2))
	b = le.AppendUint16(b, uint16(channels*2))
	b = le.AppendUint16(b, 16)
	b = le.AppendUint32(append(b, "data"...), uint32(size))
	for _, x := range samples {
		level := min(max(math.Round(float64(x)*(1<<15)), math.MinInt16), math.MaxInt16)
		b = le.AppendUint16(b, uint16(int16(level)))
	}
	_, err := w.Write(b)
	return err
}
