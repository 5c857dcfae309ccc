package speaker

import (
	"encoding/binary"
	"math"
	"runtime"
	"slices"

	"github.com/sortie/sortie/internal/resize"
	"github.com/sortie/sortie/runtime/internal/mixer"
)

// All times here are in frames of the device's clock.
const (
	// leastLead is how far ahead, beyond the device's margin, the signal is mixed while that is enough.
	leastLead = mixer.Rate * 40 / 1000
	// leastPiece keeps the pieces from being needlessly many.
	leastPiece = mixer.Rate * 10 / 1000
	// mixStep is how much is mixed before the decoders get a turn. It is half of what they then add.
	mixStep = 2048
	// A forecast is made afresh once it has less than leastForecast left or is wrong, but at most once in forecastPeriod.
	leastForecast, forecastPeriod = mixer.Rate, mixer.Rate / 20
	// probeFrames of a new forecast are compared with the one in hand, after the start, which holds effects too.
	probeStart, probeFrames = 2 * mixer.Delay, 2 * mixer.Delay
	// tolerance is the difference of two samples, 46 dB down, that does not count.
	tolerance = 0.005
)

// A timeline is a device that plays pieces of sound at the times that they are given for, as Web Audio does.
type timeline interface {
	// earliest returns the first frame at which it can still start or stop a sound exactly.
	earliest() int64
	// play plays a piece whose first frame is due at start, leaving out what is due before from.
	play(piece []byte, start, from int64)
	// loadForecast takes the samples for playForecast, which plays them as play would. stopForecast stops that at a frame.
	loadForecast(samples []byte)
	playForecast(start, from int64)
	stopForecast(at int64)
}

// A scheduler feeds a timeline from a thread that may be kept from it for long, as a browser's is.
//
// The signal is mixed only a little ahead, so that effects are prompt. Right behind it waits the source's
// forecast of its music, which is put off each time that more is mixed. If that does not happen
// in time, the forecast plays, and the signal later takes over from it at the same place in the music.
type scheduler struct {
	speaker *speaker
	device  timeline
	// next is the end of what has been mixed. slack is added to the lead after the thread has been late.
	next, slack int64
	piece       []byte
	// forecast starts at forecastStart.
	forecast, probe []byte
	forecastStart   int64
	// clockLag is how far the device's clock was behind the wall's at the last turn.
	clockLag int64
}

func framesIn(samples []byte) int64 { return int64(len(samples) / mixer.FrameBytes) }

func (s *scheduler) forecastEnd() int64 { return s.forecastStart + framesIn(s.forecast) }

// takeTurn feeds the device. Call it often while the device's clock runs, with the time by a wall clock.
//
// Firefox updates the device's clock in a task of its own, so the first turn after a stall may still see the
// time before it. The music would jump if that were acted on, so the turn is left out and the forecast plays on.
func (s *scheduler) takeTurn(wall int64) {
	lag := wall - s.device.earliest()
	isStale := lag-s.clockLag > leastLead
	s.clockLag = lag
	if !isStale {
		s.feed()
	}
}

// feed mixes and schedules what is due.
func (s *scheduler) feed() {
	now := s.device.earliest()
	late := now > s.next && s.next > 0
	if late {
		s.slack = int64(grown(int(leastLead+s.slack))) - leastLead
	}
	end := now + leastLead + s.slack
	if end-s.next < leastPiece {
		return
	}
	// What the forecast has played is mixed all the same, and left out. Beyond that, the signal goes on from where it stopped.
	start := s.next + max(now-max(s.next, s.forecastEnd()), 0)
	from := s.next
	// A thread that was late may be held up again before the device hears of the change, so the forecast gets to play a little longer.
	if late && now+s.slack < s.forecastEnd() {
		from = now + s.slack
	}
	s.mix(end - start)
	s.renewForecast(end)

	from = max(from, s.device.earliest())
	s.device.stopForecast(from)
	if from < end {
		s.device.play(s.piece, start, max(start, from))
	}
	if max(from, end) < s.forecastEnd() {
		s.device.playForecast(s.forecastStart, max(from, end))
	}
	s.slack = max(s.slack-(end-now)/200, 0)
	s.next = end
}

// mix leaves so many frames of the signal in s.piece.
func (s *scheduler) mix(frames int64) {
	size := int(frames) * mixer.FrameBytes
	s.piece = resize.Scratch(s.piece, size)
	for step := range slices.Chunk(s.piece, mixStep*mixer.FrameBytes) {
		n, _ := s.speaker.take(step) // A source that has ended is silent.
		clear(step[n:])
		runtime.Gosched()
	}
}

// renewForecast sees to it that the forecast is right from the frame at on, which the source gives next.
func (s *scheduler) renewForecast(at int64) {
	s.probe = s.speaker.takeForecast(s.probe, probeStart+probeFrames)
	if len(s.probe) == 0 {
		s.forecast = s.forecast[:0]
		return
	}
	isRecent := len(s.forecast) > 0 && at-s.forecastStart < forecastPeriod
	if isRecent || s.forecastEnd()-at >= leastForecast && s.probeAgrees(at) {
		return
	}
	s.forecast = s.speaker.takeForecast(s.forecast, mixer.MaxForecast)
	s.forecastStart = at
	s.device.loadForecast(s.forecast)
}

// probeAgrees reports whether the music is still doing what the forecast says.
func (s *scheduler) probeAgrees(at int64) bool {
	sample := func(samples []byte, i int) float64 {
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(samples[i:])))
	}
	expected := s.forecast[(at-s.forecastStart)*mixer.FrameBytes:]
	for i := probeStart * mixer.FrameBytes; i < len(s.probe); i += 4 {
		if math.Abs(sample(s.probe, i)-sample(expected, i)) > tolerance {
			return false
		}
	}
	return true
}

// takeForecast returns at most so many frames of the source's forecast, in buffer if they fit.
func (s *speaker) takeForecast(buffer []byte, frames int) []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.read == nil || s.forecast == nil {
		return buffer[:0]
	}
	size := frames * mixer.FrameBytes
	buffer = resize.Scratch(buffer, size)
	return buffer[:s.forecast(buffer)]
}
