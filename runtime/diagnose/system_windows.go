package diagnose

import (
	"cmp"
	"unsafe"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"

	"github.com/sortie/sortie/runtime/driver"
)

// displayClass is the registry's key under which each graphics card has one of its own.
const displayClass = `SYSTEM\CurrentControlSet\Control\Class\{4d36e968-e325-11ce-bfc1-08002be10318}`

func describeSystem() []driver.Fact {
	version := windows.RtlGetVersion()
	system := fact("System", "Windows %d.%d, build %d", version.MajorVersion, version.MinorVersion, version.BuildNumber)
	if windows.NewLazySystemDLL("ntdll.dll").NewProc("wine_get_version").Find() == nil {
		system.Value += ", under Wine"
	}
	processor := setting(`HARDWARE\DESCRIPTION\System\CentralProcessor\0`, "ProcessorNameString")
	facts := []driver.Fact{system, processorFact(cmp.Or(processor, "unknown"))}
	facts = append(facts, graphicsCards()...)
	return append(facts, soundDevices()...)
}

// setting returns a string in the machine's part of the registry, or "".
func setting(path, name string) string {
	key, err := registry.OpenKey(registry.LOCAL_MACHINE, path, registry.QUERY_VALUE)
	if err != nil {
		return ""
	}
	defer key.Close()
	value, _, _ := key.GetStringValue(name)
	return value
}

func graphicsCards() []driver.Fact {
	class, err := registry.OpenKey(registry.LOCAL_MACHINE, displayClass, registry.ENUMERATE_SUB_KEYS)
	if err != nil {
		return nil
	}
	defer class.Close()
	cards, _ := class.ReadSubKeyNames(0) // A report leaves out what it cannot learn.
	var facts []driver.Fact
	for _, card := range cards {
		path := displayClass + `\` + card
		if name := setting(path, "DriverDesc"); name != "" {
			facts = append(facts, fact("GPU", "%s is installed, with driver %s", name, cmp.Or(setting(path, "DriverVersion"), "unknown")))
		}
	}
	return facts
}

// waveOutCaps is Windows's WAVEOUTCAPSW, field for field, so that Windows may fill it in.
type waveOutCaps struct {
	_, _     uint16 // maker and product
	_        uint32 // version
	name     [32]uint16
	_        uint32 // formats
	channels uint16
	_        uint16
	_        uint32 // abilities
}

// soundDevices describes each output. Windows cuts their names to 31 characters.
func soundDevices() []driver.Fact {
	library := windows.NewLazySystemDLL("winmm.dll")
	if library.Load() != nil {
		return nil
	}
	count, _, _ := library.NewProc("waveOutGetNumDevs").Call()
	var facts []driver.Fact
	for device := range uintptr(uint32(count)) {
		var caps waveOutCaps
		failure, _, _ := library.NewProc("waveOutGetDevCapsW").Call(device, uintptr(unsafe.Pointer(&caps)), unsafe.Sizeof(caps))
		if uint32(failure) == 0 {
			facts = append(facts, fact("Sound device", "%s, %d channels", windows.UTF16ToString(caps.name[:]), caps.channels))
		}
	}
	return facts
}
