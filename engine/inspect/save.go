package inspect

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/engine/objectio"
)

// askToSave asks for a file's name, and saves the scene. A browser gets it as a download.
func (in *Inspector) askToSave() {
	d := dialog{title: "Save the scene as .json or .xml", anyText: "Save", search: search{text: in.options.ScenePath}, choose: in.saveUnlessReplacing}
	if in.rt.Capabilities().Downloads {
		d.title = "Download the scene as .json or .xml"
		d.choose = in.download
	}
	in.ask(d)
}

// saveUnlessReplacing asks first if there is a file that the inspector did not write.
func (in *Inspector) saveUnlessReplacing(path string) {
	if _, err := os.Stat(path); err != nil || path == in.savedTo {
		in.save(path)
		return
	}
	const replace = "Replace it"
	in.ask(dialog{title: filepath.Base(path) + " exists", options: []string{replace, "Cancel"}, choose: func(answer string) {
		if answer == replace {
			in.save(path)
		}
	}})
}

func (in *Inspector) save(path string) {
	in.options.ScenePath = path
	if err := in.editor.registry.Save(in.world, vfs.Disk{}, path); err != nil {
		in.notice.show(err.Error(), true)
		return
	}
	in.savedTo = path
	in.notice.show(fmt.Sprintf("Saved %d entities to %s", in.world.Len(), path), false)
}

func (in *Inspector) download(name string) {
	in.options.ScenePath = name
	var file bytes.Buffer
	err := in.editor.registry.Write(in.world, &file, objectio.FormatOf(name))
	if err == nil {
		err = in.rt.Download(name, file.Bytes())
	}
	if err != nil {
		in.notice.show(err.Error(), true)
		return
	}
	in.notice.show(fmt.Sprintf("Downloaded %d entities as %s", in.world.Len(), filepath.Base(name)), false)
}
