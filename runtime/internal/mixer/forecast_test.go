package mixer

import (
	"bytes"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sortie/sortie/assets/pcm"
	"github.com/sortie/sortie/testrig/soundtest"
)

func TestAForecastIsWhatIsReadNextEvenInACrossFade(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := New()
		defer m.Close()
		forecast := make([]byte, MaxForecast*FrameBytes)
		m.Play(tone(50, 0.1), plain)
		if n := m.Forecast(forecast); n != 0 {
			t.Errorf("with no music, the forecast has %d bytes", n)
		}
		for _, hertz := range []float64{200, 300} {
			m.Stop(All(Music), time.Second)
			m.Stream(Track{Channels: 1, Open: func() (Reader, error) {
				samples, err := pcm.FromSamples(soundtest.Sine(hertz, 0.5, Rate, Rate), Rate, 1)
				return pcm.NewReader(samples, true), err
			}}, Options{Volume: 1, Pitch: 1.25, Pan: 0.3, FadeIn: time.Second})
			for range 30 {
				next(m.Read, 333) // which leaves part of a block unread
				synctest.Wait()
			}
		}
		m.SetHighPass(Music, 150)
		forecast = forecast[:m.Forecast(forecast)]
		read := make([]byte, len(forecast))
		_, _ = m.Read(read)
		if len(forecast) < Rate*FrameBytes*9/10 || !bytes.Equal(forecast, read) {
			t.Errorf("the forecast of %d frames is short, or not what was then read", len(forecast)/FrameBytes)
		}
	})
}
