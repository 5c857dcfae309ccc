package scene

import (
	"encoding/binary"
	"fmt"
)

// A saved game may come from a stranger, so what reading it allocates is limited by its size.
// A real one spells out every field, and stays far below this.
const (
	baseBudget    = 64 << 20
	budgetPerByte = 256
)

// newTableRows is how many rows of each component the world allocates for a new combination of them.
const newTableRows = 17

var errBudget = fmt.Errorf("the saved game would take more memory than %d MiB and %d times its size", baseBudget>>20, budgetPerByte)

// spend counts bytes that are about to be allocated, and refuses them if a saved game is over its budget.
func (doc *document) spend(bytes uint64) error {
	doc.spent += bytes
	if doc.isGame() && doc.spent > baseBudget+budgetPerByte*uint64(len(doc.data)) {
		return errBudget
	}
	return nil
}

func (doc *document) isGame() bool { return doc.asGame || doc.game != nil }

// spendOnEntity counts an entity's components, and a table if it is the first to have just those.
func (doc *document) spendOnEntity(t *template) error {
	if !doc.isGame() {
		return nil
	}
	var size uint64
	combination := make([]byte, 0, 32)
	for _, p := range t.parts {
		size += uint64(p.Go.Size())
		combination = binary.AppendUvarint(combination, uint64(p.index))
	}
	if !doc.combinations[string(combination)] {
		doc.combinations[string(combination)] = true
		size *= newTableRows
	}
	return doc.spend(size)
}
