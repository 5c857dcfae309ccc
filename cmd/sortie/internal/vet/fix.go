package vet

import (
	"bytes"
	"cmp"
	"fmt"
	"go/format"
	"maps"
	"os"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/sortie/sortie/assets/vfs"
)

// edit replaces the bytes from start to end of a file, which had size bytes when it was checked.
type edit struct {
	file             string
	size, start, end int
	text             string
}

// editsOf returns the edits that a diagnostic suggests, unless they are to a dependency or to what cgo generated.
func (p *program) editsOf(d analysis.Diagnostic) (edits []edit) {
	if len(d.SuggestedFixes) == 0 || !p.editable(d.Pos) {
		return nil
	}
	file := p.fset.File(d.Pos)
	if !slices.Contains(p.sourceAt(d.Pos).pkg.GoFiles, file.Name()) {
		return nil
	}
	for _, e := range d.SuggestedFixes[0].TextEdits {
		edits = append(edits, edit{file.Name(), file.Size(), file.Offset(e.Pos), file.Offset(e.End), string(e.NewText)})
	}
	return edits
}

// Fix rewrites the files of the findings that are [Finding.Fixable]. Each file is replaced whole or not at all.
func Fix(findings []Finding) error {
	byFile := map[string][]edit{}
	for _, finding := range findings {
		for _, e := range finding.edits {
			byFile[e.file] = append(byFile[e.file], e)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		if err := fixFile(file, byFile[file]); err != nil {
			return err
		}
	}
	return nil
}

func fixFile(file string, edits []edit) error {
	original, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if len(original) != edits[0].size {
		return fmt.Errorf("%s changed while it was checked; run the command again", file)
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end)) })
	var mended []byte
	done := 0
	for _, e := range edits {
		mended = append(mended, original[done:e.start]...)
		mended = append(mended, e.text...)
		done = e.end
	}
	mended = append(mended, original[done:]...)
	formatted, err := format.Source(mended)
	if err != nil {
		return fmt.Errorf("%s is left as it was, as the mended code would not parse: %w", file, err)
	}
	// A file that its author does not format, or saves with CRLF, keeps its own layout.
	if tidy, err := format.Source(original); err == nil && bytes.Equal(tidy, original) {
		mended = formatted
	}
	return vfs.WriteFile(file, vfs.Bytes(mended))
}
