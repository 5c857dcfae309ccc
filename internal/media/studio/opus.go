package studio

import (
	"encoding/binary"
	"io"
	"slices"

	"github.com/pion/opus"

	"github.com/sortie/sortie/assets/pcm"
	"github.com/sortie/sortie/internal/media/synth"
)

const (
	bitrate = 80_000
	// packetFrames is the 20 ms that each packet holds, and maxPacket the most bytes that it can take.
	packetFrames, maxPacket = 960, 1276
	// codecDelay is how many frames later the decoder gives a sound than the encoder took it.
	codecDelay = 120
	// leadIn is how many packets the codec needs to forget the state that it started in.
	leadIn = 16
	// pagePackets of the largest size fit in a page.
	pagePackets = 40
)

// Samples returns the recording as its file should sound: interleaved stereo at [pcm.Rate].
func (r Recording) Samples() ([]float32, error) {
	stereo := make([]float32, 0, 2*len(r.mid))
	for i := range r.mid {
		stereo = append(stereo, float32(r.mid[i]+r.side[i]), float32(r.mid[i]-r.side[i]))
	}
	source, err := pcm.FromSamples(stereo, synth.Rate, 2)
	if err != nil {
		return nil, err
	}
	// A loop is read from a little before its end, so that the resampler runs through the seam.
	before := 0
	reader := pcm.NewReader(source, false)
	if r.loops {
		before = 2 * packetFrames
		reader = pcm.NewReaderFrom(source, int64(len(r.mid)-blockSize), source.Info().LoopOrAll())
	}
	samples := make([]float32, before+len(stereo)*pcm.Rate/synth.Rate)
	_, err = reader.Read(samples)
	return samples[before:], err
}

// EncodeOpus writes the recording as an Ogg Opus file of exactly its length.
//
// The file of a loop starts with a copy of its last packets, which a decoder skips, and ends with
// a copy of its first. So the decoder is in the same state at both ends, and the seam has no click.
func (r Recording) EncodeOpus(w io.Writer) error {
	samples, err := r.Samples()
	if err != nil {
		return err
	}
	frames := len(samples) / 2
	if !r.loops {
		// One more packet brings out what the codec has delayed.
		packets, err := encodePackets(slices.Concat(samples, make([]float32, 2*packetFrames)))
		if err != nil {
			return err
		}
		return writeOpus(w, packets, codecDelay, frames)
	}
	packets, err := encodePackets(slices.Concat(samples[2*(frames-leadIn*packetFrames):], samples))
	if err != nil {
		return err
	}
	loop := packets[leadIn:]
	return writeOpus(w, slices.Concat(loop[len(loop)-leadIn:], loop, loop[:1]), leadIn*packetFrames+codecDelay, frames)
}

// encodePackets takes stereo samples that fill a whole number of packets.
func encodePackets(samples []float32) (packets [][]byte, err error) {
	// The synthesiser makes nothing above 12 kHz, which is where this bandwidth ends.
	encoder, err := opus.NewEncoder(opus.WithChannels(2), opus.WithBandwidth(opus.BandwidthSuperwideband),
		opus.WithBitrate(bitrate), opus.WithVBR(true), opus.WithComplexity(10))
	if err != nil {
		return nil, err
	}
	for piece := range slices.Chunk(samples, 2*packetFrames) {
		packet := make([]byte, maxPacket)
		size, err := encoder.EncodeFloat32(piece, packet)
		if err != nil {
			return nil, err
		}
		packets = append(packets, packet[:size])
	}
	return packets, nil
}

// writeOpus lays packets out as RFC 7845 says. The sound is the frames that follow the first preSkip.
func writeOpus(w io.Writer, packets [][]byte, preSkip, frames int) error {
	head := []byte("OpusHead\x01\x02") // version 1, in stereo
	head = binary.LittleEndian.AppendUint16(head, uint16(preSkip))
	head = binary.LittleEndian.AppendUint32(head, pcm.Rate)
	head = append(head, 0, 0, 0)                                  // no gain, and the plain order of channels
	const tags = "OpusTags\x06\x00\x00\x00Sortie\x00\x00\x00\x00" // the maker's name, and no comments

	var stream oggStream
	stream.addPage(firstPage, 0, head)
	stream.addPage(0, 0, []byte(tags))
	position := 0
	for ; len(packets) > pagePackets; packets = packets[pagePackets:] {
		position += pagePackets * packetFrames
		stream.addPage(0, position, packets[:pagePackets]...)
	}
	stream.addPage(lastPage, preSkip+frames, packets...)
	_, err := w.Write(stream.file)
	return err
}
