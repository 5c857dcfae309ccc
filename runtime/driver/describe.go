package driver

// Fact is one line of a report on the machine, such as "GPU" and the card's name. A name may be repeated.
type Fact struct{ Name, Value string }

// PadFact describes a connected pad. guid is the one that starts its line in SDL's
// controller database, and mapped is whether it has the standard layout.
func PadFact(name, guid string, mapped bool) Fact {
	if mapped {
		return Fact{"Pad", name + " (" + guid + ")"}
	}
	return Fact{"Pad", name + " (" + guid + "), which is ignored as it has no mapping"}
}
