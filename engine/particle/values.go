package particle

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// Range is the values from which each particle takes its own. In a file it is "20..40", or one number.
type Range struct{ Min, Max float32 }

// Between returns the range from lo to hi.
func Between(lo, hi float32) Range { return Range{lo, hi} }

// Exactly returns the range of one value.
func Exactly(value float32) Range { return Range{value, value} }

// pick returns a value of the range, or fallback if the range is the zero one.
func (r Range) pick(random *engine.Random, fallback float32) float32 {
	if r == (Range{}) {
		return fallback
	}
	return random.Range(r.Min, r.Max)
}

// MarshalText implements [encoding.TextMarshaler].
func (r Range) MarshalText() ([]byte, error) {
	if r.Min == r.Max {
		return []byte(formatNumber(r.Min)), nil
	}
	return []byte(formatNumber(r.Min) + ".." + formatNumber(r.Max)), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (r *Range) UnmarshalText(text []byte) error {
	first, second, isRange := strings.Cut(string(text), "..")
	if !isRange {
		second = first
	}
	lo, loErr := parseNumber(first)
	hi, hiErr := parseNumber(second)
	if loErr != nil || hiErr != nil {
		return fmt.Errorf(`want a number, or a range such as "20..40", found %q`, text)
	}
	*r = Range{lo, hi}
	return nil
}

func formatNumber(number float32) string { return strconv.FormatFloat(float64(number), 'f', -1, 32) }

func parseNumber(text string) (float32, error) {
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 32)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return 0, fmt.Errorf("%q is not a number", text)
	}
	return float32(number), nil
}

// MaxStops is the most values in a curve.
const MaxStops = 8

// curve is values at points of a life. It is an array, so that copying an emitter allocates nothing.
type curve[T comparable] struct {
	count   int32
	percent [MaxStops]float32
	values  [MaxStops]T
}

func evenCurve[T comparable](values []T) curve[T] {
	if len(values) > MaxStops {
		panic(fmt.Sprintf("particle: a curve of %d values; give at most %d", len(values), MaxStops))
	}
	c := curve[T]{count: int32(len(values))}
	copy(c.values[:], values)
	if c.count > 1 {
		c.percent[c.count-1] = 100
		c.spread(0, len(values)-1)
	}
	return c
}

// spread spaces the stops between two others evenly.
func (c *curve[T]) spread(from, to int) {
	for i := from + 1; i < to; i++ {
		c.percent[i] = geom.Lerp(c.percent[from], c.percent[to], float32(i-from)/float32(to-from))
	}
}

// around returns the values on either side of a fraction of a life, and how far that is from the first to the second.
func (c *curve[T]) around(spent float32) (before, after T, weight float32) {
	percent := 100 * spent
	next := 0
	for next < int(c.count) && c.percent[next] <= percent {
		next++
	}
	if next == 0 || next == int(c.count) {
		end := c.values[max(next-1, 0)]
		return end, end, 0
	}
	return c.values[next-1], c.values[next], (percent - c.percent[next-1]) / (c.percent[next] - c.percent[next-1])
}

func (c *curve[T]) format(formatValue func(T) string) []byte {
	even := *c == evenCurve(c.values[:c.count])
	var stops []string
	for i, value := range c.values[:c.count] {
		stop := formatValue(value)
		if !even {
			stop += " " + formatNumber(c.percent[i]) + "%"
		}
		stops = append(stops, stop)
	}
	return []byte(strings.Join(stops, ", "))
}

// parse reads stops as CSS writes those of a gradient. Those with no percentage are spaced evenly.
func (c *curve[T]) parse(text string, parseValue func(string) (T, error)) error {
	var parsed curve[T]
	stops := strings.FieldsFunc(strings.TrimSpace(text), func(r rune) bool { return r == ',' })
	if len(stops) > MaxStops {
		return fmt.Errorf("a curve has %d values, and the limit is %d", len(stops), MaxStops)
	}
	parsed.count = int32(len(stops))
	placed := 0
	for i, stop := range stops {
		// Pasted text may have a tab or a no-break space.
		stop = strings.Join(strings.Fields(stop), " ")
		valueText, place, hasPlace := strings.Cut(stop, " ")
		var err error
		if parsed.values[i], err = parseValue(valueText); err != nil {
			return err
		}
		switch {
		case hasPlace:
			number, isPercent := strings.CutSuffix(place, "%")
			parsed.percent[i], err = parseNumber(number)
			if err != nil || !isPercent || parsed.percent[i] < parsed.percent[placed] || parsed.percent[i] < 0 || parsed.percent[i] > 100 {
				return fmt.Errorf("in %q, want a comma, or a place from 0%% to 100%% that is not before the last", stop)
			}
		case i > 0 && i == len(stops)-1:
			parsed.percent[i] = 100
		default:
			continue
		}
		parsed.spread(placed, i)
		placed = i
	}
	*c = parsed
	return nil
}

// ColorCurve is a tint that changes over a particle's life. Its zero value is white.
// In a file it is written like a gradient of CSS: "#fff, #f80 30%, #f000".
type ColorCurve struct{ stops curve[runtime.Color] }

// Colors returns a curve through at most [MaxStops] colours, evenly spaced.
func Colors(colors ...runtime.Color) ColorCurve { return ColorCurve{evenCurve(colors)} }

// At returns the colour when a fraction of the life is spent.
func (c *ColorCurve) At(spent float32) runtime.Color {
	if c.stops.count == 0 {
		return runtime.RGB(0xffffff)
	}
	before, after, weight := c.stops.around(spent)
	return before.Lerp(after, weight)
}

// MarshalText implements [encoding.TextMarshaler].
func (c ColorCurve) MarshalText() ([]byte, error) {
	return c.stops.format(func(color runtime.Color) string {
		text, _ := color.MarshalText() // It never fails.
		return string(text)
	}), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (c *ColorCurve) UnmarshalText(text []byte) error {
	return c.stops.parse(string(text), func(text string) (color runtime.Color, err error) {
		err = color.UnmarshalText([]byte(text))
		return color, err
	})
}

// SizeCurve is a scale that changes over a particle's life. Its zero value is 1.
// In a file it is written like a [ColorCurve]: "0, 2 10%, 0".
type SizeCurve struct{ stops curve[float32] }

// Sizes returns a curve through at most [MaxStops] scales, evenly spaced.
func Sizes(sizes ...float32) SizeCurve { return SizeCurve{evenCurve(sizes)} }

// At returns the scale when a fraction of the life is spent.
func (c *SizeCurve) At(spent float32) float32 {
	if c.stops.count == 0 {
		return 1
	}
	return geom.Lerp(c.stops.around(spent))
}

// largest returns a scale that the curve never exceeds.
func (c *SizeCurve) largest() float32 {
	var largest float32 = 1
	for _, size := range c.stops.values {
		largest = max(largest, geom.Abs(size))
	}
	return largest
}

// MarshalText implements [encoding.TextMarshaler].
func (c SizeCurve) MarshalText() ([]byte, error) { return c.stops.format(formatNumber), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (c *SizeCurve) UnmarshalText(text []byte) error { return c.stops.parse(string(text), parseNumber) }
