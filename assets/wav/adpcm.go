package wav

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/sortie/sortie/assets/pcm"
)

// adpcmDecoder reads IMA and Microsoft ADPCM. Both store blocks that can be decoded
// by themselves: a header for each channel, and then four bits for each sample.
type adpcmDecoder struct {
	info      pcm.Info
	microsoft bool
	// predictors holds Microsoft's pairs of weights for the last two samples, in 256ths.
	predictors [][2]int
	blockSize  int
	start      int // the offset of the samples in the file
	data       []byte

	frame int64
	piece []float32
}

func openADPCM(f format, header, sound chunk, file []byte) (pcm.Decoder, error) {
	le := binary.LittleEndian
	d := &adpcmDecoder{info: f.info, microsoft: f.code == codeMicrosoft, start: sound.at + 8, data: sound.body}
	d.blockSize = int(le.Uint16(header.body[12:]))
	if d.framesIn(d.blockSize) == 0 {
		return nil, fmt.Errorf("fmt chunk at byte %d: ADPCM blocks of %d bytes cannot hold %d channels", header.at, d.blockSize, f.info.Channels)
	}
	const predictorsAt = 22
	for pairs := header.body[min(predictorsAt, len(header.body)):]; d.microsoft && len(pairs) >= 4; pairs = pairs[4:] {
		d.predictors = append(d.predictors, [2]int{signed16(pairs), signed16(pairs[2:])})
	}
	blocks, rest := len(d.data)/d.blockSize, len(d.data)%d.blockSize
	d.info.Frames = int64(blocks)*int64(d.framesIn(d.blockSize)) + int64(d.framesIn(rest))
	// The last block is padded, and the fact chunk has the true length. Some writers put nonsense there.
	if fact := findExtra(file, "fact"); len(fact) >= 4 {
		if stated := int64(le.Uint32(fact)); stated <= d.info.Frames && stated > d.info.Frames-int64(d.framesIn(d.blockSize)) {
			d.info.Frames = stated
		}
	}
	d.info.Loop = findLoop(file)
	d.piece = make([]float32, d.framesIn(d.blockSize)*d.info.Channels)
	return d, nil
}

func signed16(b []byte) int { return int(int16(binary.LittleEndian.Uint16(b))) }

// framesIn returns the frames in a block of so many bytes.
func (d *adpcmDecoder) framesIn(size int) int {
	channels := d.info.Channels
	switch {
	case d.microsoft && size >= 7*channels:
		return 2 + (size-7*channels)*2/channels
	case !d.microsoft && size >= 4*channels:
		return 1 + (size/(4*channels)-1)*8
	}
	return 0
}

func (d *adpcmDecoder) Info() pcm.Info { return d.info }
func (d *adpcmDecoder) Rewind()        { d.frame = 0 }

func (d *adpcmDecoder) SeekNear(frame int64) int64 {
	d.frame = frame - frame%int64(d.framesIn(d.blockSize))
	return d.frame
}

func (d *adpcmDecoder) Next() ([]float32, error) {
	if d.frame >= d.info.Frames {
		return nil, io.EOF
	}
	at := int(d.frame/int64(d.framesIn(d.blockSize))) * d.blockSize
	block := d.data[at:min(at+d.blockSize, len(d.data))]
	frames := d.framesIn(len(block))
	decode := d.decodeIMA
	if d.microsoft {
		decode = d.decodeMicrosoft
	}
	for channel := range d.info.Channels {
		if err := decode(block, channel, frames); err != nil {
			return nil, fmt.Errorf("wav: ADPCM block at byte %d: %w", d.start+at, err)
		}
	}
	frames = int(min(int64(frames), d.info.Frames-d.frame))
	d.frame += int64(frames)
	return d.piece[:frames*d.info.Channels], nil
}

func (d *adpcmDecoder) put(frame, channel, sample int) {
	d.piece[frame*d.info.Channels+channel] = float32(sample) / (1 << 15)
}

func clamp16(sample int) int { return min(max(sample, math.MinInt16), math.MaxInt16) }

// The step sizes of IMA ADPCM, and how a code's magnitude moves along them.
var (
	imaSteps = [...]int{
		7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97, 107, 118,
		130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796, 876, 963, 1060,
		1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484,
		7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
	}
	imaMoves = [8]int{-1, -1, -1, -1, 2, 4, 6, 8}
)

// decodeIMA decodes one channel of a block. The channels take turns with four bytes each, the low half of a byte first.
func (d *adpcmDecoder) decodeIMA(block []byte, channel, frames int) error {
	turn := 4 * d.info.Channels
	own := block[4*channel:]
	sample, index := signed16(own), int(own[2])
	if index >= len(imaSteps) {
		return errors.New("its step is out of range")
	}
	d.put(0, channel, sample)
	for i := range frames - 1 {
		code := int(own[(1+i/8)*turn+i%8/2]>>(i%2*4)) & 15
		step := imaSteps[index]
		change := step>>3 + code>>2&1*step + code>>1&1*(step>>1) + code&1*(step>>2)
		if code&8 != 0 {
			change = -change
		}
		sample = clamp16(sample + change)
		index = min(max(index+imaMoves[code&7], 0), len(imaSteps)-1)
		d.put(1+i, channel, sample)
	}
	return nil
}

// microsoftScales holds, for each code, what the step is then multiplied by, in 256ths.
var microsoftScales = [16]int{230, 230, 230, 230, 307, 409, 512, 614, 768, 614, 512, 409, 307, 230, 230, 230}

// decodeMicrosoft decodes one channel of a block. The channels take turns with four bits each, the high half of a byte first.
func (d *adpcmDecoder) decodeMicrosoft(block []byte, channel, frames int) error {
	const leastStep, mostStep = 16, 1 << 20
	channels := d.info.Channels
	if int(block[channel]) >= len(d.predictors) {
		return errors.New("its predictor is not in the file's list")
	}
	weights := d.predictors[block[channel]]
	step := signed16(block[channels+2*channel:])
	last, before := signed16(block[3*channels+2*channel:]), signed16(block[5*channels+2*channel:])
	d.put(0, channel, before)
	d.put(1, channel, last)
	for i := range frames - 2 {
		n := i*channels + channel
		code := int(block[7*channels+n/2]>>(4-n%2*4)) & 15
		predicted := (int64(last)*int64(weights[0]) + int64(before)*int64(weights[1])) >> 8
		before, last = last, clamp16(int(predicted)+(code-code&8*2)*step)
		step = min(max(step*microsoftScales[code]/256, leastStep), mostStep)
		d.put(2+i, channel, last)
	}
	return nil
}
