// Package tags reads the loop points in a list of Vorbis comments, which Ogg Vorbis, Opus and FLAC files all use for their tags.
package tags

import (
	"encoding/binary"
	"math"
	"strconv"
	"strings"

	"github.com/sortie/sortie/assets/pcm"
)

// Loop returns the loop that the tags LOOPSTART and LOOPEND or LOOPLENGTH give, in any letter case and
// with or without a _ or - after LOOP. A value is a number of frames, or a time such as 1:02.5. With only a
// start, the loop goes to the end. A list that is damaged counts as far as it goes, as players treat it.
func Loop(list []byte, rate int) pcm.Loop {
	values := map[string]int64{}
	_, list, _ = cutString(list) // the encoder's name
	list = list[min(4, len(list)):]
	for {
		comment, rest, ok := cutString(list)
		if !ok {
			break
		}
		list = rest
		if len(comment) > 100 {
			continue // such as a picture
		}
		name, value, _ := strings.Cut(strings.ToUpper(string(comment)), "=")
		name, isLoop := strings.CutPrefix(name, "LOOP")
		if frames, ok := parseFrames(value, rate); ok && isLoop {
			values[strings.Trim(name, "_- ")] = frames
		}
	}
	loop := pcm.Loop{Start: values["START"], End: values["END"]}
	switch {
	case values["LENGTH"] > 0:
		loop.End = loop.Start + values["LENGTH"]
	case loop.Start > 0 && loop.End == 0:
		loop.End = math.MaxInt64
	}
	return loop
}

// cutString splits off a string that is stored after its length.
func cutString(b []byte) (s, rest []byte, ok bool) {
	if len(b) < 4 || uint64(binary.LittleEndian.Uint32(b)) > uint64(len(b)-4) {
		return nil, nil, false
	}
	end := 4 + int(binary.LittleEndian.Uint32(b))
	return b[4:end], b[end:], true
}

func parseFrames(value string, rate int) (frames int64, ok bool) {
	const mostFrames = 1 << 50
	var total float64
	for part := range strings.SplitSeq(strings.TrimSpace(value), ":") {
		number, err := strconv.ParseFloat(part, 64)
		if err != nil {
			return 0, false
		}
		total = total*60 + number
	}
	if strings.ContainsAny(value, ":.") {
		total *= float64(rate)
	}
	if !(total >= 0 && total <= mostFrames) {
		return 0, false
	}
	return int64(math.Round(total)), true
}
