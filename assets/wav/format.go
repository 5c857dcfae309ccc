package wav

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/sortie/sortie/assets/pcm"
)

const (
	codeInteger    = 1
	codeMicrosoft  = 2 // ADPCM
	codeFloat      = 3
	codeALaw       = 6
	codeMuLaw      = 7
	codeIMA        = 0x11 // ADPCM
	codeExtensible = 0xfffe
)

// A format says how samples are stored.
type format struct {
	info  pcm.Info
	code  uint16
	size  int // bytes that a sample takes up
	bits  int // bits of a sample that are used
	shift int // the left shift that moves a sample to the top of 32 bits
}

func parseFormat(b []byte) (format, error) {
	le := binary.LittleEndian
	if len(b) < 16 || le.Uint16(b) == codeExtensible && len(b) < 40 {
		return format{}, fmt.Errorf("%d bytes are too few", len(b))
	}
	f := format{
		info: pcm.Info{Channels: int(le.Uint16(b[2:])), Rate: int(le.Uint32(b[4:]))},
		code: le.Uint16(b),
		bits: int(le.Uint16(b[14:])),
	}
	if err := f.info.Validate(); err != nil {
		return f, err
	}
	f.size = (f.bits + 7) / 8
	if frameSize := int(le.Uint16(b[12:])); f.size == 3 && frameSize == 4*f.info.Channels {
		f.size = 4
	}
	if f.code == codeExtensible {
		f.code = le.Uint16(b[24:])
		if valid := int(le.Uint16(b[18:])); valid != 0 {
			f.bits = valid
		}
		if mask := le.Uint32(b[20:]); mask != 0 {
			f.info.Speakers = pcm.SpeakersOf(mask, f.info.Channels)
		}
	}

	var supported bool
	switch f.code {
	case codeInteger:
		supported = f.size >= 1 && f.size <= 4
	case codeFloat:
		supported = f.size == 4 || f.size == 8
	case codeALaw, codeMuLaw:
		supported = f.size == 1
	case codeIMA, codeMicrosoft:
		supported = le.Uint16(b[14:]) == 4
	default:
		name := map[uint16]string{0x31: " (GSM)", 0x55: " (MP3)"}[f.code]
		return f, fmt.Errorf("encoding %#x%s is not supported: save it as PCM", f.code, name)
	}
	if !supported {
		return f, fmt.Errorf("samples of %d bits are not supported in encoding %d", f.bits, f.code)
	}
	return f, nil
}

// inLowBytes reports whether 24-bit samples lie at the bottom of their four
// bytes, as ALSA's recorder and others write them. The standard has them at the
// top, where the lowest byte is always zero.
func inLowBytes(data []byte) bool {
	var lowest byte
	for ; len(data) >= 4; data = data[4:] {
		if data[3] != 0 && (data[3] != 0xff || data[2] < 0x80) {
			return false
		}
		lowest |= data[0]
	}
	return lowest != 0
}

// decode fills dst from the start of src.
func (f *format) decode(dst []float32, src []byte) error {
	le := binary.LittleEndian
	switch {
	case f.code == codeFloat:
		for i := range dst {
			if f.size == 4 {
				dst[i] = math.Float32frombits(le.Uint32(src[4*i:]))
			} else {
				dst[i] = float32(math.Float64frombits(le.Uint64(src[8*i:])))
			}
		}
		return pcm.Check(dst)
	case f.code != codeInteger:
		for i := range dst {
			dst[i] = float32(expand(f.code, src[i])) / (1 << 15)
		}
	case f.size == 1:
		for i := range dst {
			dst[i] = float32(int(src[i])-128) / (1 << 7)
		}
	case f.size == 2:
		for i := range dst {
			dst[i] = float32(int16(le.Uint16(src[2*i:2*i+2]))) / (1 << 15)
		}
	case f.size == 3:
		for i := range dst {
			b := src[3*i : 3*i+3]
			dst[i] = float32(int32(b[0])|int32(b[1])<<8|int32(int8(b[2]))<<16) / (1 << 23)
		}
	default:
		for i := range dst {
			dst[i] = float32(int32(le.Uint32(src[4*i:4*i+4])<<f.shift)) / (1 << 31)
		}
	}
	return nil
}

// expand turns a G.711 byte, a sign with an exponent and a mantissa, into 16 bits.
func expand(code uint16, b byte) int {
	var x int
	if code == codeMuLaw {
		x = (int(^b&15)<<3+0x84)<<(^b>>4&7) - 0x84
	} else {
		x = int((b^0x55)&15)<<4 + 8
		if exponent := (b ^ 0x55) >> 4 & 7; exponent > 0 {
			x = (x + 0x100) << (exponent - 1)
		}
	}
	if b < 0x80 {
		return -x
	}
	return x
}
