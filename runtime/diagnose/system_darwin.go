package diagnose

import (
	"cmp"
	"context"
	"encoding/json"
	"os/exec"
	"syscall"
	"time"

	"github.com/sortie/sortie/runtime/driver"
)

func describeSystem() []driver.Fact {
	// A report leaves out what it cannot learn.
	version, _ := syscall.Sysctl("kern.osproductversion")
	processor, _ := syscall.Sysctl("machdep.cpu.brand_string")
	return append(profile(), fact("System", "macOS %s", version), processorFact(cmp.Or(processor, "unknown")))
}

// profile asks the system's profiler for the graphics cards and the default sound output.
func profile() []driver.Fact {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	out, err := exec.CommandContext(ctx, "/usr/sbin/system_profiler", "-json", "SPDisplaysDataType", "SPAudioDataType").Output()
	var answer struct {
		Cards []struct {
			Model string `json:"sppci_model"`
		} `json:"SPDisplaysDataType"`
		Sound []struct {
			Devices []struct {
				Name    string  `json:"_name"`
				Default string  `json:"coreaudio_default_audio_output_device"`
				Rate    float64 `json:"coreaudio_device_srate"`
			} `json:"_items"`
		} `json:"SPAudioDataType"`
	}
	if err := cmp.Or(err, json.Unmarshal(out, &answer)); err != nil {
		return []driver.Fact{fact("Sound device", "unknown: system_profiler: %v", err)}
	}
	var facts []driver.Fact
	for _, card := range answer.Cards {
		facts = append(facts, fact("GPU", "%s is installed", card.Model))
	}
	for _, group := range answer.Sound {
		for _, device := range group.Devices {
			if device.Default == "spaudio_yes" {
				facts = append(facts, fact("Sound device", "%s, %.0f Hz", device.Name, device.Rate))
			}
		}
	}
	return facts
}
