package diagnose

import (
	"cmp"
	"os"
	"strings"

	"github.com/jfreymuth/pulse/proto"

	"github.com/sortie/sortie/runtime/driver"
)

func describeSystem() []driver.Fact {
	kernel, _ := os.ReadFile("/proc/sys/kernel/osrelease") // A report leaves out what it cannot learn.
	system := cmp.Or(setting("/etc/os-release", "PRETTY_NAME", "="), "Linux") + ", kernel " + strings.TrimSpace(string(kernel))
	if desktop := os.Getenv("XDG_CURRENT_DESKTOP"); desktop != "" {
		system += ", " + desktop + " on " + cmp.Or(os.Getenv("XDG_SESSION_TYPE"), "x11")
	}
	facts := []driver.Fact{fact("System", "%s", system), processorFact(cmp.Or(setting("/proc/cpuinfo", "model name", ":"), "unknown"))}
	if device, err := soundServerDevice(); err == nil {
		return append(facts, device)
	}
	return append(facts, soundCards()...)
}

// setting returns the first value of a key in a file that has one of each a line, or "".
func setting(path, key, separator string) string {
	text, _ := os.ReadFile(path)
	for line := range strings.Lines(string(text)) {
		name, value, _ := strings.Cut(line, separator)
		if strings.TrimSpace(name) == key {
			return strings.Trim(value, "\" \n")
		}
	}
	return ""
}

// soundServerDevice describes the default output of PulseAudio or PipeWire.
func soundServerDevice() (driver.Fact, error) {
	client, conn, err := proto.Connect("")
	if err != nil || client == nil {
		return driver.Fact{}, cmp.Or(err, os.ErrNotExist)
	}
	defer conn.Close()
	if err := client.Request(&proto.SetClientName{}, &proto.SetClientNameReply{}); err != nil {
		return driver.Fact{}, err
	}
	var server proto.GetServerInfoReply
	if err := client.Request(&proto.GetServerInfo{}, &server); err != nil {
		return driver.Fact{}, err
	}
	var sink proto.GetSinkInfoReply
	if err := client.Request(&proto.GetSinkInfo{SinkIndex: proto.Undefined, SinkName: server.DefaultSinkName}, &sink); err != nil {
		return driver.Fact{}, err
	}
	name := sink.Device
	if sink.Mute {
		name += " (muted)"
	}
	return fact("Sound device", "%s, %d Hz, %d channels, on %s %s", name, sink.Rate, sink.Channels, server.PackageName, server.PackageVersion), nil
}

// soundCards describes the cards that ALSA knows. Each has a line such as " 0 [PCH]: HDA-Intel - HDA Intel PCH".
func soundCards() []driver.Fact {
	text, _ := os.ReadFile("/proc/asound/cards")
	var facts []driver.Fact
	for line := range strings.Lines(string(text)) {
		if _, card, found := strings.Cut(line, "]: "); found {
			facts = append(facts, fact("Sound device", "%s, on ALSA", strings.TrimSpace(card)))
		}
	}
	return facts
}
