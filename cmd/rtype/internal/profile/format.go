package profile

import (
	"cmp"
	"io"
	"slices"
	"strconv"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/engine/objectio"
)

// The versions that are written. Every earlier one is read. The engine has its own for controls.
const (
	settingsVersion = 2 // which added "online"
	scoresVersion   = 1
)

var types = objectio.NewRegistry()

// decode reads a file into a copy of start, which gives what the file leaves out. It stores
// the result in into only if the file has no error and no warning.
func decode[T Settings | Scores](name string, version int, data []byte, start T, into *T) error {
	root, err := objectio.JSON.Parse(data)
	if err != nil {
		return objectio.InFile(name, err)
	}
	stated := root.Remove("version")
	if stated == nil {
		return objectio.InFile(name, root.Errorf(`there is no "version"`))
	}
	var firstWarning error
	warn := func(n *objectio.Node, cause error) { firstWarning = cmp.Or(firstWarning, n.Wrap(cause)) }
	decoder := objectio.Decoder{Types: types, Warn: warn}
	var number int
	err = decoder.Decode(stated, &number)
	if err == nil && (number < 1 || number > version) {
		err = stated.Errorf("this is version %d, and this release reads up to version %d", number, version)
	}
	if err == nil {
		err = decoder.Decode(root, &start)
	}
	err = cmp.Or(err, firstWarning)
	if err == nil {
		*into = start
	}
	return objectio.InFile(name, err)
}

func encode[T Settings | Scores](files vfs.WriteFS, name string, version int, value *T) error {
	var root objectio.Node
	if err := (&objectio.Encoder{Types: types}).Encode(&root, value); err != nil {
		return err
	}
	stated := root.Add("version").Set(objectio.Number, strconv.Itoa(version))
	root.Children = slices.Insert(root.Children[:len(root.Children)-1], 0, stated)
	return files.WriteFile(name, func(w io.Writer) error { return objectio.JSON.Write(w, &root) })
}
