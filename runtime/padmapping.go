package runtime

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// maxMappingLine is the longest line that GLFW takes.
const maxMappingLine = 1023

// mappingSyntax matches a device's GUID, and the raw button, axis or hat that a control is bound to.
var mappingSyntax = sync.OnceValues(func() (guid, source *regexp.Regexp) {
	return regexp.MustCompile(`^[0-9a-fA-F]{32}$`), regexp.MustCompile(`^(b\d{1,3}|[+-]?a\d{1,3}~?|h\d{1,2}\.[1248])?$`)
})

func (in *inputs) AddPadMappings(database string) error {
	var failures []error
	for i, line := range strings.Split(strings.TrimPrefix(database, "\ufeff"), "\n") {
		line = strings.TrimSpace(line)
		// SDL's database has one line for its XInput driver, in place of a device.
		if line == "" || line[0] == '#' || strings.HasPrefix(line, "xinput,") {
			continue
		}
		err := checkPadMapping(line)
		if err == nil {
			err = in.driver.AddPadMapping(line)
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("gamepad mapping, line %d: %w", i+1, err))
		}
	}
	return errors.Join(failures...)
}

// checkPadMapping gives every backend the same idea of a bad line.
func checkPadMapping(line string) error {
	if len(line) > maxMappingLine {
		return fmt.Errorf("longer than %d bytes", maxMappingLine)
	}
	guid, source := mappingSyntax()
	fields := strings.Split(strings.TrimSuffix(line, ","), ",")
	if len(fields) < 3 || !guid.MatchString(fields[0]) {
		return errors.New("want a GUID of 32 hex digits, a name and bindings, separated by commas")
	}
	for _, field := range fields[2:] {
		control, value, found := strings.Cut(field, ":")
		switch control {
		case "platform", "crc", "hint", "type", "face", "sdk>=", "sdk<=":
			continue
		}
		if !found || !source.MatchString(value) {
			return fmt.Errorf("%q is not a binding such as a:b0, leftx:a0 or dpup:h0.1", field)
		}
	}
	return nil
}
