package objectio

import (
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/sortie/sortie/internal/deep"
)

// A time is written as RFC 3339 has it, and then its zone in brackets if that has a name:
// "[Europe/Oslo]" for one of the time zone database, and "[fixed=CET]" for a fixed offset.
const fixedZonePrefix = "fixed="

func formatTime(v reflect.Value) (string, error) {
	text, err := marshalText(v)
	zone, hasRules := deep.Zone(v.Interface().(time.Time))
	switch {
	case err != nil || zone == "":
		return text, err
	case hasRules:
		return text + "[" + zone + "]", nil
	}
	return text + "[" + fixedZonePrefix + zone + "]", nil
}

// parseTime always keeps the instant and the offset. A zone that this machine does not know, or for
// which it has another offset, becomes a fixed one. The checksum tells, so such a load is not exact.
func parseTime(v reflect.Value, text string) error {
	stamp, suffix, hasZone := strings.Cut(text, "[")
	if err := unmarshalText(v, stamp); err != nil || !hasZone {
		return err
	}
	name, closed := strings.CutSuffix(strings.Clone(suffix), "]")
	if !closed {
		return fmt.Errorf("the zone of %.80q has no closing bracket", text)
	}
	at := v.Addr().Interface().(*time.Time)
	_, offset := at.Zone()
	name, fixed := strings.CutPrefix(name, fixedZonePrefix)
	*at = at.In(time.FixedZone(name, offset))
	if fixed {
		return nil
	}
	if zone, err := time.LoadLocation(name); err == nil {
		if _, offsetThere := at.In(zone).Zone(); offsetThere == offset {
			*at = at.In(zone)
		}
	}
	return nil
}
