package pcm

// A Speaker is the place of a channel. Its value is the number of its bit in a
// WAV file's channel mask.
type Speaker uint8

// The places up to 7.1. Higher values are overhead.
const (
	FrontLeft Speaker = iota
	FrontRight
	FrontCenter
	LowFrequency
	BackLeft
	BackRight
	FrontLeftOfCenter
	FrontRightOfCenter
	BackCenter
	SideLeft
	SideRight
)

// SpeakersOf returns the places that a WAV channel mask gives to so many
// channels. Channels that it leaves out go to the centre.
func SpeakersOf(mask uint32, channels int) []Speaker {
	speakers := make([]Speaker, 0, channels)
	for bit := Speaker(0); len(speakers) < channels; bit++ {
		if bit >= 32 {
			speakers = append(speakers, FrontCenter)
		} else if mask>>bit&1 != 0 {
			speakers = append(speakers, bit)
		}
	}
	return speakers
}

// stereoGains returns how much of each channel goes to the left and the right.
// As is usual, the centre and surrounds are 3 dB down and low-frequency effects are left out.
func (i Info) stereoGains() [][2]float32 {
	speakers := i.Speakers
	if speakers == nil {
		masks := [...]uint32{3: 0x7, 4: 0x33, 5: 0x37, 6: 0x3f, 7: 0x70f, 8: 0x63f}
		speakers = SpeakersOf(masks[min(i.Channels, 8)], i.Channels)
	}
	const half = 0.70710678 // of the power
	gains := make([][2]float32, i.Channels)
	for c, speaker := range speakers {
		switch speaker {
		case FrontLeft, FrontLeftOfCenter:
			gains[c] = [2]float32{1, 0}
		case FrontRight, FrontRightOfCenter:
			gains[c] = [2]float32{0, 1}
		case BackLeft, SideLeft:
			gains[c] = [2]float32{half, 0}
		case BackRight, SideRight:
			gains[c] = [2]float32{0, half}
		case FrontCenter:
			gains[c] = [2]float32{half, half}
		case LowFrequency:
		default:
			gains[c] = [2]float32{0.5, 0.5}
		}
	}
	return gains
}

// appendStereo folds frames of len(gains) channels down to two.
func appendStereo(dst, src []float32, gains [][2]float32) []float32 {
	for ; len(src) > 0; src = src[len(gains):] {
		var left, right float32
		for c, g := range gains {
			left += src[c] * g[0]
			right += src[c] * g[1]
		}
		dst = append(dst, left, right)
	}
	return dst
}
