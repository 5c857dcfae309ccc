package netplay

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/geom"
)

func drawInput(t *rapid.T) engine.Input {
	var in engine.Input
	for action, strength := range rapid.MapOf(rapid.IntRange(0, engine.MaxActions-1), rapid.Uint8()).Draw(t, "strengths") {
		in.Strengths[action] = strength
	}
	in.Presses = rapid.Uint64().Draw(t, "presses")
	in.Pointer = geom.V(math.Float32frombits(rapid.Uint32().Draw(t, "x")), rapid.Float32Range(-2000, 2000).Draw(t, "y"))
	in.Command.Kind = rapid.Uint8().Draw(t, "kind")
	for i := range in.Command.Values {
		in.Command.Values[i] = rapid.Int32().Draw(t, "value")
	}
	return in
}

func TestInputsArriveAsTheSenderUsesThem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var w writer
		sent := []engine.Input{{}}
		for _, in := range rapid.SliceOfN(rapid.Custom(drawInput), 1, 6).Draw(t, "inputs") {
			previous := &sent[len(sent)-1]
			next := sendable(&in, previous)
			if geom.Abs(next.Pointer.Y-in.Pointer.Y) > 1.0/32 || next.Strengths != in.Strengths {
				t.Fatalf("%+v is sent as %+v", in, next)
			}
			w.input(&next, previous)
			sent = append(sent, next)
		}
		r := reader{bytes: w.bytes}
		var got engine.Input
		for _, want := range sent[1:] {
			r.input(&got)
			if got != want || r.bad {
				t.Fatalf("read %+v, want %+v", got, want)
			}
		}
	})
}

func TestLowBitsExpandToTheNearestNumber(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		near := rapid.Uint64Range(0, maxTick).Draw(t, "near")
		want := uint64(max(int64(near)+rapid.Int64Range(-1<<(tickBits-1), 1<<(tickBits-1)-1).Draw(t, "offset"), 0))
		if got := expand(want%(1<<tickBits), near, tickBits); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	})
}

func TestAWorldThatUnpacksPastTheLimitIsRefused(t *testing.T) {
	if _, err := unpackWorld(pack(make([]byte, MaxWorld+1))); err == nil {
		t.Error("it was accepted")
	}
}
